// CUdeviceptr and texture objects are integers in CUDA and pointers in HIP. Where code counts on
// the integer, a cast is added. Sums are taken in bytes, so they stay addresses.
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/spelling.h"

static const Row *handle_row(const Token *type) {
  const Row *row = type && type->entry ? type->entry->name : NULL;
  return row && ROW_GET(row, INTEGER) ? row : NULL;
}

static bool is_handle(const Token *token) { return handle_row(token) != NULL; }

// The type of the variable, member or element that is named here, or NULL.
static const Token *type_of(const Unit *unit, const Token *name) {
  const Definition *variable = lookup(unit, name);
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->type)
    return NULL;
  bool is_many = variable->is_pointer || token_is(variable->name + 1, "[");
  return is_many == token_is(name + 1, "[") ? lookup_type(unit, variable->type) : NULL;
}

static bool is_integer(const Unit *unit, const Token *value) {
  if (value->kind == TOKEN_NUMBER)
    return g_ascii_strtoull(value->text, NULL, 0) != 0;
  const Token *type = type_of(unit, value);
  return type && (type_size(unit, type) || token_is(type, "uintptr_t")) && !vector_length(type);
}

static void cast_bytes(Changes *changes, const Token *first, const char *cast) {
  need(changes, first, "cuport/bytes.h");
  edit(changes, range_at(first->offset), EDIT_ADAPTED, "%s", cast);
}

static bool follows_operand(const Token *symbol) {
  return token_is_name(symbol - 1) || symbol[-1].kind == TOKEN_NUMBER ||
         token_in(symbol - 1, ") ]");
}

// `value` is a whole operand of a handle's type.
static void cast_operand(const Unit *unit, Changes *changes, Tokens value) {
  const Token *before = value.first - 1, *after = value.end;
  if (token_is(before, ")") && !token_in(token_before(value.first) - 1, "if for while"))
    return;
  bool is_stored = token_is(before, "=") && token_in(after, "; ,") && is_integer(unit, before - 1);
  if (is_stored || token_in(after, "% & | ^ / >>"))
    edit(changes, range_at(value.first->offset), EDIT_ADAPTED, "(size_t)");
  else if (token_in(after, "+= -="))
    cast_bytes(changes, value.first, "*(cuportBytes *)&");
  else if (token_in(after, "+ -") || (token_in(before, "+ -") && follows_operand(before)))
    cast_bytes(changes, value.first, "(cuportBytes)");
}

static void mend_variable(const Unit *unit, Changes *changes, const Token *name) {
  const Row *row = handle_row(type_of(unit, name));
  const Token *first = row ? postfix_start(name) : NULL, *after = after_subscripts(name);
  if (!first)
    return;
  const Token *value = token_is(after, "=") ? after + 1 + token_is(after + 1, "-") : NULL;
  if (value && is_integer(unit, value) && token_in(after_subscripts(value), "; ,"))
    edit(changes, range_at(after[1].offset), EDIT_ADAPTED, "(%s)(size_t)",
         spell_row(unit, row).name);
  else if (lookup(unit, name)->name != name)
    cast_operand(unit, changes, (Tokens){first, after});
}

static void mend_cast(const Unit *unit, Changes *changes, const Token *type) {
  if (token_is(type - 1, "(") && token_is(type + 1, ")") && !token_is(type - 2, "sizeof") &&
      (token_is_name(type + 2) || token_in(type + 2, "( &"))) {
    cast_operand(unit, changes, (Tokens){type - 1, operand_end(type + 2)});
  } else if (token_is(type - 1, "<") && token_in(type - 2, "static_cast reinterpret_cast") &&
             token_is(type + 1, ">") && token_is(type + 2, "(")) {
    cast_operand(unit, changes, (Tokens){type - 2, token_after(type + 2)});
    // Only a C cast makes a pointer of an integer and of a pointer to const alike.
    edit(changes, range_of(type - 2, type - 1), EDIT_ADAPTED, "(");
    edit(changes, range_of(type + 1, type + 1), EDIT_ADAPTED, ")");
  }
}

void rule_integer_handles(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_handle}))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind != TOKEN_WORD || !is_code(token) || unit_branch_use(unit, token)->nvidia_only)
      continue;
    if (is_handle(token) && unit_use_at(unit, token))
      mend_cast(unit, changes, token);
    else
      mend_variable(unit, changes, token);
  }
}
