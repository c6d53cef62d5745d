// Some constants have other numbers in HIP. That is harmless until one of them, or a variable of
// their enumeration, meets a plain integer.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static void report_value(Changes *changes, const Token *token, const char *name, const char *how) {
  report(changes, range_of(token, token), SEVERITY_WARNING, "constant-value",
         "Use the constants' names, and convert stored numbers with a switch.",
         "'%s' is numbered differently in HIP, and here it %s", name, how);
}

static bool is_renumbered(const Row *row, RowKind kind) {
  return row && row->kind == kind && row->hip && ROW_GET(row, VALUE);
}

// Success is zero everywhere.
static bool is_telling_number(const Unit *unit, const Token *token, const Token *type) {
  gint64 value;
  return !token->entry && lookup_value(unit, (Tokens){token, token + 1}, &value) &&
         (value != 0 || !name_suggests(type, "status error result"));
}

static bool is_streamed(const Token *token) {
  for (; token[-1].kind != TOKEN_END && !token_in(token - 1, ", ; { } ( [");
       token = token_before(token))
    if (token_is(token - 1, "<<"))
      return true;
  return false;
}

static bool is_printed(const Token *token) {
  for (const Token *at = token; at && !token_is(at, "{"); at = at->parent)
    if (is_streamed(at) || (at->parent && name_suggests(at->parent - 1, "print log string exit")))
      return true;
  return false;
}

static bool is_cast_to_integer(const Unit *unit, const Token *token) {
  const Token *type = token_is(token - 1, "(") && token_is(token + 1, ")")
                          ? token - 2 - token_is(token - 2, ">")
                      : token_is(token - 1, ")") ? token - 2
                                                 : NULL;
  return type && type->kind == TOKEN_WORD && type_size(unit, type) && !is_printed(token);
}

static bool has_numbered_case(const Token *token) {
  Control choice;
  if (!token_is(token - 1, "(") || !token_is(token - 2, "switch") ||
      !control_at(token - 2, &choice))
    return false;
  const Token *label = tokens_find(choice.body, "case");
  return label && label[1].kind == TOKEN_NUMBER;
}

// `type` is the enumeration's name, or the constant's own.
static const char *misuse(const Unit *unit, const Token *token, const Token *type) {
  const char *signs = "== != < > <= >= + -";
  if ((token_in(token + 1, signs) && is_telling_number(unit, token + 2, type)) ||
      (token_in(token - 1, signs) && is_telling_number(unit, token - 2, type)) ||
      has_numbered_case(token))
    return "meets an integer";
  if (token_is(token - 1, "[") && token_is(token + 1, "]"))
    return "is an index";
  return is_cast_to_integer(unit, token) ? "is cast to an integer" : NULL;
}

// What `(Type)x`, `static_cast<Type>(x)` or `Type(x)` converts; NULL if the type is no cast.
static const Token *cast_operand(const Token *type) {
  if (token_is(type - 1, "(") && token_is(type + 1, ")"))
    return token_is_name(type - 2) || token_is(type - 2, "sizeof") ? NULL : type + 2;
  if (token_is(type - 1, "<") && token_is(type - 2, "static_cast"))
    return type + 2;
  return token_is(type + 1, "(") && !token_is(type + 2, "*") ? type + 1 : NULL;
}

static bool is_integer(const Unit *unit, const Token *operand, const Token *type) {
  operand += token_is(operand, "(");
  const Definition *name = lookup(unit, operand);
  if (operand->kind == TOKEN_NUMBER)
    return is_telling_number(unit, operand, type);
  if (name_suggests(type, "status error result") || operand->entry)
    return false;
  return operand->kind == TOKEN_WORD && !(name && name->type && lookup_type_row(unit, name->type));
}

static void check_variable(const Unit *unit, Changes *changes, const Token *token) {
  const Definition *variable = lookup(unit, token);
  if (!variable || variable->kind != DEFINES_VARIABLE || !variable->type || variable->is_pointer)
    return;
  const Row *row = lookup_type_row(unit, variable->type);
  const char *how =
      is_renumbered(row, KIND_TYPE) ? misuse(unit, token, lookup_type(unit, variable->type)) : NULL;
  if (how)
    report_value(changes, token, row->cuda, how);
}

static bool names_renumbered_type(const Token *token) {
  return is_renumbered(token->entry->name, KIND_TYPE);
}

void rule_constant_value(const Unit *unit, Changes *changes) {
  FOR_EACH (const Use, use, unit->uses) {
    const Token *token = use->last;
    if (use->binding != BOUND_TO_TOOLKIT || !is_code(token))
      continue;
    const char *how = is_renumbered(use->row, KIND_CONSTANT) ? misuse(unit, token, token) : NULL;
    const Token *operand = is_renumbered(use->row, KIND_TYPE) ? cast_operand(token) : NULL;
    if (how || (operand && is_integer(unit, operand, token)))
      report_value(changes, token, use->row->cuda, how ? how : "is made from an integer");
  }
  if (search_may_find(&(Search){.unit = unit, .wanted = names_renumbered_type}))
    FOR_EACH_TOKEN (token, unit->source)
      if (token->kind == TOKEN_WORD && is_code(token))
        check_variable(unit, changes, token);
}
