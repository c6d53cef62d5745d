// Forms that nvcc lets pass and clang does not, each with a standard form that means the same.
#include "files/read.h"
#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/types.h"
#include "rules/rule.h"

#define BUILTIN_MARKS "__device_builtin__ __cudart_builtin__"

// C++17 has no `register`, except to name a machine register.
static void drop_register(Changes *changes, const Token *keyword) {
  const Token *end = keyword;
  while (end->kind != TOKEN_END && !token_in(end, "; = , ( )"))
    end++;
  changes->reason = "C++17 has no 'register', which was only a hint.";
  if (match(keyword, "register $name") && !match(end, "asm|__asm|__asm__ ^"))
    drop_word(changes, keyword);
}

// In `"%"PRIu64` the macro would be read as a suffix.
static void part_from_macro(Changes *changes, const Token *string) {
  const char *suffix = strrchr(string->text, '"');
  changes->reason = NULL;
  if (suffix && g_ascii_isupper(suffix[1]))
    edit(changes, range_at(string->end - strlen(suffix + 1)), EDIT_MECHANICAL, " ");
  else if (suffix && string->end == string[1].offset && g_ascii_isupper(*string[1].text))
    edit(changes, range_at(string->end), EDIT_MECHANICAL, " ");
}

// `object.template call(...)` promises template arguments, and gives none.
static void drop_idle_template(Changes *changes, const Token *keyword) {
  changes->reason = "clang refuses 'template' before a name that has no template arguments.";
  if (match(keyword, ".|->|:: ^ template $name ("))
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
  const Token *name, *close;
  if (!match(equals, "@ $name [...] ^ = { 0|0.0|0.f|0.0f|NULL|nullptr? @ } ;", &name, &close))
    return;
  const Definition *array = lookup(unit, name);
  if (!array || array->name != name || !is_size_known_late(unit, inside(name + 1)) ||
      !(array->is_pointer || type_size(unit, array->type) || lookup_type_row(unit, array->type)))
    return;
  changes->reason = "clang does not initialise an array of variable length.";
  Range initialiser = {equals[-1].end, close->end};
  edit(changes, initialiser, EDIT_ADAPTED, "; __builtin_memset(%s, 0, sizeof %s)", name->text,
       name->text);
  changes_close(changes, initialiser);
}

// A pointer has no order with respect to 0, but is above it unless it is null.
static void compare_for_equality(const Unit *unit, Changes *changes, const Token *symbol) {
  const Token *name;
  if (!match(symbol, "(|&&|$oror|=|+=|return @ $name ^ >|<= 0 )|&&|$oror|?|;", &name))
    return;
  const Definition *variable = lookup(unit, name);
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->is_pointer)
    return;
  // The declaration says which kind of scalar it is, and libclang that it is the one meant.
  TypeKind kind = type_of(unit, (Tokens){name, symbol})->kind;
  changes->reason = "clang does not order a pointer and 0; a pointer is above 0 unless it is null.";
  if (kind == TYPE_SCALAR || kind == TYPE_DEPENDENT)
    edit(changes, range_of(symbol, symbol), EDIT_ADAPTED, token_is(symbol, ">") ? "!=" : "==");
}

// The toolkit's headers mark their own declarations so, and old code copies those.
static void drop_builtin_mark(Changes *changes, const Token *mark) {
  changes->reason = "Only nvcc knows this mark, which it needs on none but its own declarations.";
  drop_word(changes, mark);
}

void rule_lax_syntax(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code && has_suffix_in(unit->source->path, "c"))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if ((token->kind != TOKEN_STRING &&
         !token_in(token, "register template = > <= " BUILTIN_MARKS)) ||
        !is_code(token) || unit_branch_use(unit, token)->nvidia_only)
      continue;
    if (token->kind == TOKEN_STRING && !token_is(token - 1, "operator"))
      part_from_macro(changes, token);
    else if (token_is(token, "register"))
      drop_register(changes, token);
    else if (token_is(token, "template"))
      drop_idle_template(changes, token);
    else if (token_in(token, BUILTIN_MARKS))
      drop_builtin_mark(changes, token);
    else if (token_is(token, "="))
      clear_by_call(unit, changes, token);
    else if (token_is(token, ">") || token_is(token, "<="))
      compare_for_equality(unit, changes, token);
  }
}
