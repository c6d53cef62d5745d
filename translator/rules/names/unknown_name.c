// A name that is spelt like the runtime's, has no row, and is declared nowhere in sight comes
// from a later CUDA than the tables know. Any doubt keeps this quiet: projects name things so too.
#include "rules/rule.h"
#include "rules/shared/included.h"

static bool looks_like_toolkit(const Token *token) {
  return token->kind == TOKEN_WORD && !token->entry && *token->text == 'c' &&
         g_str_has_prefix(token->text, "cuda") && g_ascii_isupper(token->text[4]);
}

static bool is_plain_call(const Token *token) {
  return !token->directive && token->parent && token_is(token + 1, "(") &&
         !brace_keyword(token->parent) && token_in(token - 1, "; { } ( = return");
}

// The names of that look which stand anywhere but in a call, and so may be declared.
static GHashTable *names_not_only_called(const Unit *unit) {
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_TOKEN (token, file->source)
      if (looks_like_toolkit(token) && !is_plain_call(token))
        g_hash_table_add(names, (char *)token->text);
  return names;
}

// A header that was not found could declare it, unless it looks like the standard library's.
static bool sees_every_header(const Unit *unit) {
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source) {
      if (directive->kind != DIRECTIVE_INCLUDE ||
          file->own_includes[directive - file->source->directives] ||
          file_toolkit_include(file, unit->table, directive))
        continue;
      const char *name = directive->header.name;
      if (!name || !directive->header.angled || !is_system_header(name))
        return false;
    }
  return true;
}

void rule_unknown_name(const Unit *unit, Changes *changes) {
  if (!unit->file->is_cuda_source)
    return;
  g_autoptr(GHashTable) settled = NULL;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!looks_like_toolkit(token))
      continue;
    if (!settled && !sees_every_header(unit))
      return;
    settled = settled ? settled : names_not_only_called(unit);
    if (g_hash_table_add(settled, (char *)token->text))
      report(changes, range_of(token, token), SEVERITY_WARNING, "unknown-name",
             "If it is CUDA's, give it a row in a --map file. If it is yours, name its header with "
             "-I.",
             "'%s' looks like CUDA's, but is in no table and is not declared here", token->text);
  }
}
