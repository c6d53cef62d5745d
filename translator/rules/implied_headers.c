// NVIDIA's template libraries include more than ROCm's, and code comes to lean on that. A name
// whose own header no file of the unit includes gets it.
#include "reader/lookup.h"
#include "rules/rule.h"

#define RICH_LIBRARIES "thrust cub libcudacxx"

// <cfloat> serves as well as <float.h>.
static bool is_header(const char *included, const char *header) {
  size_t stem = strlen(header) - strlen(".h");
  return g_str_equal(included, header) ||
         (*included == 'c' && strlen(included + 1) == stem && !strncmp(included + 1, header, stem));
}

static bool is_included(const Unit *unit, const char *header) {
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source)
      if (directive->header.name && is_header(directive->header.name, header))
        return true;
  return false;
}

static bool includes_rich_library(const Unit *unit) {
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source) {
      const Row *row = file_toolkit_include(file, unit->table, directive);
      if (row && (in_list(row->library, RICH_LIBRARIES) ||
                  g_str_has_prefix(row->cuda, "cooperative_groups")))
        return true;
    }
  return false;
}

static bool is_meant(const Unit *unit, const Token *name, const Row *row) {
  if (g_str_has_prefix(row->hip, "thrust/"))
    return token_is(name - 1, "::") && token_is(name - 2, "thrust");
  return !token_in(name - 1, ". -> ::") && !lookup(unit, name) &&
         (g_ascii_isupper(*name->text) || token_is(name + 1, "("));
}

void rule_implied_headers(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code || !includes_rich_library(unit))
    return;
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_TOKEN (token, file->source) {
      const Row *row = token->entry && token->entry->other && is_code(token)
                           ? table_row(unit->table, token->text, KIND_IMPLIED)
                           : NULL;
      if (row && !file->branch_uses[token->branch->index].nvidia_only &&
          is_meant(unit, token, row) && !is_included(unit, row->hip))
        need(changes, unit_token_for(unit, token), row->hip);
    }
}
