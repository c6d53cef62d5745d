// CUdeviceptr, texture objects and FFT plans are integers in CUDA and pointers in HIP. Where code
// counts on the integer, a cast is added. Sums are taken in bytes, so they stay addresses.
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

static bool is_integer_operator(const Token *token) {
  return token_in(token, "% & | ^ / * >>") && follows_operand(token);
}

// As in `plan != -1`. A pointer may be compared with 0 as it is.
static bool is_compared_with_integer(Tokens value) {
  if (!token_in(value.end, "== !=") || token_in(value.first - 1, "+ -"))
    return false;
  const Token *number = value.end + 1 + token_is(value.end + 1, "-");
  return number->kind == TOKEN_NUMBER && !token_is(number, "0");
}

// `<<` is left out above, since streams take pointers; a count after it shows a shift.
static bool is_integer_operand(Tokens value) {
  return is_integer_operator(value.end) || is_compared_with_integer(value) ||
         token_in(value.first - 1, "% | ^") ||
         (token_is(value.end, "<<") && value.end[1].kind == TOKEN_NUMBER &&
          !token_is(value.first - 1, "<<"));
}

static bool is_group(const Token *open) {
  return open && token_is(open, "(") && open->partner && !follows_operand(open) &&
         !token_in(open - 1, "> if while switch for sizeof");
}

// As in `(address + 255) & ~255`.
static bool feeds_integer_operator(Tokens value) {
  while (!is_integer_operand(value) && is_group(value.first->parent))
    value = (Tokens){value.first->parent, token_after(value.first->parent)};
  return is_integer_operand(value);
}

// `value` is a whole operand of a handle's type.
static void cast_operand(const Unit *unit, Changes *changes, Tokens value) {
  const Token *before = value.first - 1, *after = value.end;
  if (token_is(before, ")") && !token_in(token_before(value.first) - 1, "if for while"))
    return;
  bool is_stored = token_is(before, "=") && token_in(after, "; ,") && is_integer(unit, before - 1);
  bool is_summed = token_in(after, "+ -") || (token_in(before, "+ -") && follows_operand(before));
  bool is_bare = token_is(before, "(") && token_is(after, ")");
  if (is_stored || is_integer_operand(value) ||
      ((is_summed || is_bare) && feeds_integer_operator(value)))
    edit(changes, range_at(value.first->offset), EDIT_ADAPTED, "(size_t)");
  else if (token_in(after, "+= -="))
    cast_bytes(changes, value.first, "*(cuportBytes *)&");
  else if (is_summed)
    cast_bytes(changes, value.first, "(cuportBytes)");
}

static bool computes_integer(const Unit *unit, Tokens value) {
  const Token *operand = value.first + token_is(value.first, "-");
  if (after_subscripts(operand) == value.end)
    return is_integer(unit, operand);
  if (is_group(value.first) && token_after(value.first) == value.end)
    return computes_integer(unit, inside(value.first));
  for (const Token *token = value.first; token < value.end; token = token_after(token))
    if (token_in(token, "& | ^") && follows_operand(token) && !is_handle(token - 2))
      return true;
    else if (token_in(token, "+ - ?"))
      return false;
  return tokens_find(value, "/ >> <<") && token_in(after_subscripts(operand), "/ >> <<");
}

// The value that starts at `first` is stored in a handle, or returned as one.
static void cast_result(const Unit *unit, Changes *changes, const Row *row, const Token *first) {
  Tokens value = {first, expression_end(first)};
  if (value.first == value.end || !computes_integer(unit, value))
    return;
  edit(changes, range_at(first->offset), EDIT_ADAPTED, "(%s)(size_t)(", spell_row(unit, row).name);
  edit(changes, range_at(value.end[-1].end), EDIT_ADAPTED, ")");
}

static void mend_variable(const Unit *unit, Changes *changes, const Token *name) {
  const Row *row = handle_row(type_of(unit, name));
  const Token *first = row ? postfix_start(name) : NULL, *after = after_subscripts(name);
  if (first && token_is(after, "="))
    cast_result(unit, changes, row, after + 1);
  else if (first && lookup(unit, name)->name != name)
    cast_operand(unit, changes, (Tokens){first, after});
}

static const Row *handle_returned(const Unit *unit, const Definition *function) {
  bool returns_value =
      function && function->kind == DEFINES_FUNCTION && function->type && !function->is_pointer;
  return returns_value ? handle_row(lookup_type(unit, function->type)) : NULL;
}

static void mend_call(const Unit *unit, Changes *changes, const Token *name) {
  const Definition *function = lookup(unit, name);
  if (handle_returned(unit, function) && function->name != name && postfix_start(name) &&
      !token_is_name(name - 1))
    cast_operand(unit, changes, (Tokens){postfix_start(name), token_after(name + 1)});
}

static void mend_return(const Unit *unit, Changes *changes, const Token *keyword) {
  const Row *row = handle_returned(unit, lookup_owner(unit, keyword));
  if (row)
    cast_result(unit, changes, row, keyword + 1);
}

static void mend_cast(const Unit *unit, Changes *changes, const Token *type) {
  if (token_is(type - 1, "(") && token_is(type + 1, ")") && !token_is(type - 2, "sizeof") &&
      (token_is_name(type + 2) || type[2].kind == TOKEN_NUMBER || token_in(type + 2, "( &"))) {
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
    else if (token_is(token, "return"))
      mend_return(unit, changes, token);
    else if (token_is(token + 1, "("))
      mend_call(unit, changes, token);
    else
      mend_variable(unit, changes, token);
  }
}
