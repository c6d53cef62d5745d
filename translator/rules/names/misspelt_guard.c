// Reports a conditional that tests a near miss of one of the toolkit's reserved macros. No compiler
// defines it, so the branch is off and nothing says so.
#include "rules/rule.h"

#define ADVICE "Correct the spelling if the branch should be compiled; otherwise remove it."

// Whether the two differ by at most one letter or one swap, once underscores and case are ignored.
static bool is_near(const char *a, const char *b, int slips) {
  for (;; a++, b++) {
    a += strspn(a, "_");
    b += strspn(b, "_");
    if (!*a || g_ascii_toupper(*a) != g_ascii_toupper(*b))
      break;
  }
  if (slips == 0 || (!*a && !*b))
    return !*a && !*b;
  bool swapped = *a && *b && a[0] == b[1] && a[1] == b[0] && is_near(a + 2, b + 2, 0);
  return swapped || (*a && is_near(a + 1, b, 0)) || (*b && is_near(a, b + 1, 0)) ||
         (*a && *b && is_near(a + 1, b + 1, 0));
}

// Short names lie one letter from other compilers' macros, so they must match but for underscores.
static const Row *intended_macro(const Table *table, const char *word) {
  FOR_EACH (const Row, row, table_rows(table))
    if (row->kind == KIND_MACRO && (ROW_GET(row, COMPILER) || ROW_GET(row, PRESENTS)) &&
        *row->cuda == '_' && is_near(word, row->cuda, strlen(row->cuda) >= strlen("__CUDACC__")))
      return row;
  return NULL;
}

static bool is_defined_by_project(const Unit *unit, const Token *word) {
  const char *name = word->text;
  for (char **define = unit->settings->defines; define && *define; define++)
    if (g_str_has_prefix(*define, name) && strchr("=", (*define)[strlen(name)]))
      return true;
  FOR_EACH_POINTER (const File, file, unit->files)
    if (file_defines(file, word))
      return true;
  return false;
}

// By the condition itself, or one around it.
static bool asks_for_clang(const Branch *branch) {
  for (; branch->opener; branch = branch->parent)
    for (const Token *token = branch->opener->operand; token->kind != TOKEN_END; token++)
      if (token_is(token, "__clang__"))
        return true;
  return false;
}

static bool names_one_macro(const Directive *directive) {
  int count = 0;
  for (const Token *token = directive->operand; token->kind != TOKEN_END; token++)
    count += token->entry != NULL;
  return count == 1;
}

static void check(const Unit *unit, Changes *changes, const Token *token) {
  const Row *row = token->entry ? token->entry->name : intended_macro(unit->table, token->text);
  if (!row || (token->entry && g_strcmp0(ROW_GET(row, WARN), "misspelt-guard") != 0) ||
      is_defined_by_project(unit, token))
    return;
  if (!token->entry)
    report(changes, range_of(token, token), SEVERITY_WARNING, "misspelt-guard", ADVICE,
           "no compiler defines '%s'; it looks like '%s'", token->text, row->cuda);
  else if (names_one_macro(token->directive) && !asks_for_clang(token->directive->opens))
    report(changes, range_of(token, token), SEVERITY_WARNING, "misspelt-guard", row->note,
           "only clang defines '%s', and nvcc does not", token->text);
}

void rule_misspelt_guard(const Unit *unit, Changes *changes) {
  FOR_EACH_DIRECTIVE (directive, unit->source)
    for (const Token *token = directive->operand; directive->opens && *token->text; token++)
      if (*token->text == '_' && (strcasestr(token->text, "cu") || strcasestr(token->text, "nv")))
        check(unit, changes, token);
}
