// CUdeviceptr, texture objects and FFT plans are integers in CUDA and pointers in HIP. Where code
// counts on the integer, a cast is added. Sums are taken in bytes, so they stay addresses.
#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/types.h"
#include "rules/rule.h"
#include "rules/spelling.h"

static const Row *handle_row(const Token *type) {
  const Row *row = type && type->entry ? type->entry->name : NULL;
  return row && ROW_GET(row, INTEGER) ? row : NULL;
}

static bool is_handle(const Token *token) { return handle_row(token) != NULL; }

// The row of the handle that libclang finds the expression or the declared name to be, or NULL.
static const Row *handle_of(const Unit *unit, Tokens value) {
  const Row *row = type_row(unit, type_of(unit, value));
  return row && ROW_GET(row, INTEGER) ? row : NULL;
}

// Whether the name is worth a parse.
static bool may_name_handle(const Unit *unit, const Token *name) {
  Resolution found = resolve(unit, name);
  const Definition *definition = found.definition;
  if (found.is_ambiguous || !definition || !definition->type || definition->kind == DEFINES_ALIAS)
    return found.is_ambiguous;
  const Token *close = template_close(definition->type + 1);
  FOR_EACH_IN (word, ((Tokens){definition->type, (close ? close : definition->type) + 1}))
    if (token_is(word, "auto") || is_handle(lookup_type(unit, word)))
      return true;
  return false;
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

typedef enum { AS_IT_IS, AS_INTEGER, AS_STORED, AS_BYTES, AS_BYTES_IN_PLACE } Role;

// What the operators around a whole operand would need of it, if it is a handle.
static Role role_of(Tokens value) {
  const Token *before = value.first - 1, *after = value.end;
  if (token_is(before, ")") && !match(value.first, "if|for|while (...) ^"))
    return AS_IT_IS;
  bool is_summed = token_in(after, "+ -") || (token_in(before, "+ -") && follows_operand(before));
  bool is_bare = token_is(before, "(") && token_is(after, ")");
  if (is_integer_operand(value) || ((is_summed || is_bare) && feeds_integer_operator(value)))
    return AS_INTEGER;
  if (token_in(before, "= return") && token_in(after, "; ,"))
    return AS_STORED;
  return token_in(after, "+= -=") ? AS_BYTES_IN_PLACE : is_summed ? AS_BYTES : AS_IT_IS;
}

static void cast_operand(const Unit *unit, Changes *changes, Tokens value, Role role) {
  if (role == AS_INTEGER || (role == AS_STORED && type_wanted(unit, value)->kind == TYPE_INTEGER))
    surround(changes, range_over(value), "", "(size_t)");
  if (role >= AS_BYTES) {
    need(changes, value.first, "cuport/bytes.h");
    surround(changes, range_over(value), "",
             role == AS_BYTES ? "(cuportBytes)" : "*(cuportBytes *)&");
  }
}

// Once its handles are cast, as in `(size_t)address & ~255`.
static bool computes_integer(const Unit *unit, Tokens value) {
  if (is_group(value.first) && token_after(value.first) == value.end)
    return computes_integer(unit, inside(value.first));
  if (match(value.first, "0|0u|0U|0UL|0ULL|NULL") == value.end)
    return false;
  const Token *weakest = NULL;
  for (const Token *token = value.first + 1; token < value.end; token = token_after(token))
    if (follows_operand(token) &&
        (token_in(token, "& | ^ ?") ||
         (token_in(token, "+ - / % * >> <<") && !(weakest && token_in(weakest, "& | ^ ? + -")))))
      weakest = token;
  return type_of(unit, value)->kind == TYPE_INTEGER ||
         (weakest && !token_in(weakest, "+ - ?") && handle_of(unit, value));
}

// The value that starts at `first` is stored in a handle, or returned as one.
static void cast_result(const Unit *unit, Changes *changes, Tokens holder, const Token *first) {
  Tokens value = {first, expression_end(first)};
  const Row *row =
      value.first < value.end && !match(first, "0 ;|,") ? handle_of(unit, holder) : NULL;
  if (!row || !computes_integer(unit, value))
    return;
  surround(changes, range_over(value), ")", "(%s)(size_t)(", spell_row(unit, row).name);
}

// What a statement such as `*(CUdeviceptr *)slot = width;` stores in; or none.
static Tokens pointee_before(const Token *equals) {
  Tokens left = {statement_start(equals), equals};
  bool is_whole = token_in(left.first, "* (") && !tokens_find(left, "= ?") &&
                  expression_end(left.first) > equals;
  return is_whole ? left : (Tokens){0};
}

static void mend_store(const Unit *unit, Changes *changes, const Token *equals) {
  Tokens holder = pointee_before(equals);
  bool is_worth_a_parse = false;
  FOR_EACH_IN (word, holder)
    is_worth_a_parse |=
        word->kind == TOKEN_WORD && (is_handle(word) || may_name_handle(unit, word));
  if (is_worth_a_parse)
    cast_result(unit, changes, holder, equals + 1);
}

// A variable, a member, an element or a call.
static void mend_name(const Unit *unit, Changes *changes, const Token *name) {
  const Token *end = token_is(name + 1, "(") ? token_after(name + 1) : after_subscripts(name);
  Tokens value = {postfix_start(name), end};
  while (value.first && token_is(value.first - 1, "*") && !follows_operand(value.first - 1))
    value.first--;
  Role role = value.first ? role_of(value) : AS_IT_IS;
  if (!value.first || (role == AS_IT_IS && !token_is(end, "=")) || !may_name_handle(unit, name))
    return;
  if (token_is(end, "=")) {
    if (!pointee_before(end).first) // mend_store takes those
      cast_result(unit, changes, value, end + 1);
  } else if (handle_of(unit, value)) {
    cast_operand(unit, changes, value, role);
  }
}

static void mend_return(const Unit *unit, Changes *changes, const Token *keyword) {
  const Definition *function = lookup_owner(keyword);
  Tokens value = {keyword + 1, expression_end(keyword + 1)};
  if (function && function->type && is_handle(lookup_type(unit, function->type)) &&
      type_row(unit, type_wanted(unit, value)))
    cast_result(unit, changes, (Tokens){function->name, function->name + 1}, value.first);
}

static void mend_cast(const Unit *unit, Changes *changes, const Token *type) {
  const Token *end = match(type, "static_cast|reinterpret_cast < ^ $name > (...)");
  Tokens value = {type - 2, end};
  if (match(type, "!sizeof ( ^ $name ) $name|$number|(|&"))
    value = (Tokens){type - 1, operand_end(type + 2)};
  if (value.end)
    cast_operand(unit, changes, value, role_of(value));
  // Only a C cast makes a pointer of an integer and of a pointer to const alike.
  if (end) {
    edit(changes, range_of(type - 2, type - 1), EDIT_ADAPTED, "(");
    edit(changes, range_of(type + 1, type + 1), EDIT_ADAPTED, ")");
  }
}

void rule_integer_handles(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_handle}))
    return;
  changes->reason = "This handle is an integer in CUDA and a pointer in HIP.";
  FOR_EACH_TOKEN (token, unit->source) {
    if ((token->kind != TOKEN_WORD && !token_is(token, "=")) || !is_code(token) ||
        unit_branch_use(unit, token)->nvidia_only)
      continue;
    if (token_is(token, "="))
      mend_store(unit, changes, token);
    else if (is_handle(token) && unit_use_at(unit, token))
      mend_cast(unit, changes, token);
    else if (token_is(token, "return"))
      mend_return(unit, changes, token);
    else if (!token->directive)
      mend_name(unit, changes, token);
  }
}
