#include "rules/shared/placement.h"

#include "reader/lookup.h"

static bool is_between_declarations(const Directive *directive) {
  const Token *before = directive->next_code - 1;
  return !directive->enclosing && (before->kind == TOKEN_END || token_in(before, "; }"));
}

// How many braces a macro such as `#define BEGIN namespace app {` opens, less those that it closes.
static int braces_opened_by(const Unit *unit, const Token *word) {
  const Definition *macro =
      word->kind == TOKEN_WORD && search_is_macro(&(Search){.unit = unit}, word)
          ? lookup(unit, word)
          : NULL;
  int count = 0;
  if (macro && macro->kind == DEFINES_MACRO)
    FOR_EACH_IN (token, macro->body)
      count += token_is(token, "{") - token_is(token, "}");
  return count;
}

// The macro that opened the outermost scope in which the offset lies, or NULL.
static const Token *macro_scope_at(const Unit *unit, guint offset) {
  const Token *opener = NULL;
  int depth = 0;
  for (const Token *token = unit->source->tokens + 1;
       token->kind != TOKEN_END && token->offset < offset; token = token_after(token)) {
    opener = depth ? opener : token;
    depth += braces_opened_by(unit, token);
    depth = MAX(depth, 0);
  }
  return depth ? opener : NULL;
}

bool can_hold_include(const Unit *unit, const Branch *branch) {
  return !branch->opener || (is_between_declarations(branch->first->opener) &&
                             !macro_scope_at(unit, branch->first->opener->hash->offset));
}

// The start of the token's line, unless a comment stands there before it.
static guint before_token(const Source *source, const Token *token) {
  guint start = source_line_start(source, token->offset);
  return strspn(source->text + start, " \t") == token->offset - start ? start : token->offset;
}

static guint newlines_in(const Source *source, guint begin, guint end) {
  guint count = 0;
  for (; begin < end; begin++)
    count += source->text[begin] == '\n';
  return count;
}

// Comments after a blank line belong to the declaration below them.
static guint below_opening_comment(const Source *source) {
  const Token *code = source->tokens + 1;
  if (source->directive_count && source->directives->next_code == code)
    return before_token(source, source->directives->hash);
  const Range *previous = NULL;
  FOR_EACH (const Range, comment, source->comments) {
    guint next = MIN(comment->begin, code->offset);
    if (next == code->offset || (previous && newlines_in(source, previous->end, next) > 1))
      break;
    previous = comment;
  }
  const char *newline =
      previous ? memchr(source->text + previous->end, '\n', code->offset - previous->end) : NULL;
  return newline ? (guint)(newline + 1 - source->text) : before_token(source, code);
}

static bool comes_first(const Unit *unit, const Directive *directive, bool after_libraries) {
  const Token *name = directive->operand;
  if (directive->kind == DIRECTIVE_PRAGMA)
    return token_is(name, "once");
  if (directive->kind == DIRECTIVE_INCLUDE)
    return after_libraries && directive->header.name &&
           (file_toolkit_include(unit->file, unit->table, directive) ||
            (directive->header.angled &&
             !unit->file->own_includes[directive - unit->source->directives]));
  if (!directive->body)
    return false;
  const Directive *opener = directive->branch->opener;
  bool is_guard = opener && opener + 1 == directive && directive->branch == unit->source->top;
  return is_guard || (name->entry && directive->body->kind == TOKEN_END) ||
         g_str_has_suffix(name->text, "_SOURCE") || g_str_has_prefix(name->text, "__HIP_");
}

guint placement_top(const Unit *unit, const Branch *branch, bool after_libraries, guint limit) {
  const Source *source = unit->source;
  guint place = branch->opener ? branch->begin : below_opening_comment(source);
  const Token *code = branch->opener ? branch->opener->next_code : source->tokens + 1;
  for (const Directive *directive = branch->opener ? branch->opener + 1 : source->directives;
       directive < source->directives + source->directive_count && directive->next_code == code &&
       directive->end <= limit && comes_first(unit, directive, after_libraries);
       directive++)
    place = directive->end;
  return place;
}

guint placement_before(const Unit *unit, const Branch *branch, guint limit) {
  const Token *scope = macro_scope_at(unit, limit);
  limit = scope ? scope->offset : limit;
  guint place = placement_top(unit, branch, false, limit);
  FOR_EACH_DIRECTIVE (directive, unit->source)
    if (directive->branch == branch && !directive->opens && directive->end <= limit &&
        is_between_declarations(directive))
      place = MAX(place, directive->end);
  return place;
}

guint *number_conditions(const Source *source) {
  guint *numbers = g_new0(guint, source->branch_count);
  g_autofree guint *before =
      g_new0(guint, source->branch_count); // that of the previous alternative
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 1; i < source->branch_count; i++) {
    const Branch *branch = &source->branches[i];
    GString *key = g_string_new("");
    g_string_printf(key, "%u %u", numbers[branch->parent->index], before[i]);
    for (const Token *token = branch->opener->hash; token->kind != TOKEN_END; token++)
      g_string_append(g_string_append_c(key, ' '), token->text);
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(known, key->str));
    numbers[i] = first ? first : i;
    g_hash_table_insert(known, g_string_free(key, FALSE), GUINT_TO_POINTER(numbers[i]));
    if (branch->next)
      before[branch->next->index] = numbers[i];
  }
  return numbers;
}
