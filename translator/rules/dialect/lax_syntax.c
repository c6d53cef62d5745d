// Forms that nvcc lets pass and clang does not, each with a standard form that means the same.
#include "files/read.h"
#include "reader/lookup.h"
#include "rules/rule.h"

// C++17 has no `register`, except to name a machine register.
static void drop_register(Changes *changes, const Token *keyword) {
  const Token *end = keyword;
  while (end->kind != TOKEN_END && !token_in(end, "; = , ( )"))
    end++;
  if (token_is_name(keyword + 1) && !token_in(end - 1, "asm __asm __asm__"))
    drop_word(changes, keyword);
}

// In `"%"PRIu64` the macro would be read as a suffix.
static void part_from_macro(Changes *changes, const Token *string) {
  const char *suffix = strrchr(string->text, '"');
  if (suffix && g_ascii_isupper(suffix[1]))
    edit(changes, range_at(string->end - strlen(suffix + 1)), EDIT_MECHANICAL, " ");
  else if (suffix && string->end == string[1].offset && g_ascii_isupper(*string[1].text))
    edit(changes, range_at(string->end), EDIT_MECHANICAL, " ");
}

// `object.template call(...)` promises template arguments, and gives none.
static void drop_idle_template(Changes *changes, const Token *keyword) {
  if (token_in(keyword - 1, ". -> ::") && token_is_name(keyword + 1) && token_is(keyword + 2, "("))
    drop_word(changes, keyword);
}

static bool is_size_known_late(const Unit *unit, Tokens size) {
  FOR_EACH_IN (word, size) {
    const Definition *variable = lookup(unit, word);
    if (token_is(word, "sizeof"))
      return false;
    if (variable && variable->kind == DEFINES_VARIABLE && variable->owner &&
        !token_in(word + 1, ". :: (") &&
        (variable->name->parent == variable->owner->parameters ||
         !tokens_find(variable->head, "const constexpr enum")))
      return true;
  }
  return false;
}

// clang does not initialise an array of variable length.
static void clear_by_call(const Unit *unit, Changes *changes, const Token *equals) {
  if (!token_is(equals - 1, "]") || !token_is(equals + 1, "{") || !equals[-1].partner)
    return;
  const Token *close = equals + 2 + token_in(equals + 2, "0 0.0 0.f 0.0f NULL nullptr");
  const Token *name = equals[-1].partner - 1;
  if (close != equals[1].partner || !token_is(close + 1, ";"))
    return;
  const Definition *array = lookup(unit, name);
  if (!array || array->name != name || !is_size_known_late(unit, inside(name + 1)) ||
      !(array->is_pointer || type_size(unit, array->type) || lookup_type_row(unit, array->type)))
    return;
  Range initialiser = {equals[-1].end, close->end};
  edit(changes, initialiser, EDIT_ADAPTED, "; __builtin_memset(%s, 0, sizeof %s)", name->text,
       name->text);
  changes_close(changes, initialiser);
}

// A pointer has no order with respect to 0, but is above it unless it is null.
static void compare_for_equality(const Unit *unit, Changes *changes, const Token *symbol) {
  if (!token_is(symbol + 1, "0") || !token_in(symbol + 2, ") && || ? ;") ||
      !token_in(symbol - 1 - (symbol[-1].kind != TOKEN_END), "( && || = += return"))
    return;
  const Definition *variable = lookup(unit, symbol - 1);
  if (variable && variable->kind == DEFINES_VARIABLE && variable->is_pointer && variable->owner &&
      !variable->earlier)
    edit(changes, range_of(symbol, symbol), EDIT_ADAPTED, token_is(symbol, ">") ? "!=" : "==");
}

void rule_lax_syntax(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code && has_suffix_in(unit->source->path, "c"))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if ((token->kind != TOKEN_STRING && !token_in(token, "register template = > <=")) ||
        !is_code(token) || unit_branch_use(unit, token)->nvidia_only)
      continue;
    if (token->kind == TOKEN_STRING && !token_is(token - 1, "operator"))
      part_from_macro(changes, token);
    else if (token_is(token, "register"))
      drop_register(changes, token);
    else if (token_is(token, "template"))
      drop_idle_template(changes, token);
    else if (token_is(token, "="))
      clear_by_call(unit, changes, token);
    else if (token_is(token, ">") || token_is(token, "<="))
      compare_for_equality(unit, changes, token);
  }
}
