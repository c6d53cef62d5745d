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

// A status may meet 0, since success is zero everywhere.
static bool is_plain_number(const Unit *unit, const Token *token, const Token *type) {
  gint64 value;
  return !token->entry && lookup_value(unit, (Tokens){token, token + 1}, &value) &&
         (value != 0 || !has_role(type, ROLE(STATUS)));
}

static bool is_cast_to_integer(const Unit *unit, const Token *token) {
  const Token *type;
  return (match(token, "@ $name >? ( ^ $any )", &type) || match(token, "@ $name ) ^", &type)) &&
         type_size(unit, type) && !is_printed(token);
}

static bool has_numbered_case(const Token *token) {
  const Token *keyword;
  Control choice;
  if (!match(token, "@ switch ( ^", &keyword) || !control_at(keyword, &choice))
    return false;
  const Token *label = tokens_find(choice.body, "case");
  return label && match(label, "case $number");
}

#define SIGNS "==|!=|<|>|<=|>=|+|-"

// `type` is the enumeration's name, or the constant's own.
static const char *misuse(const Unit *unit, const Token *token, const Token *type) {
  const Token *other;
  if ((match(token + 1, SIGNS " @", &other) && is_plain_number(unit, other, type)) ||
      (match(token, "@ $any " SIGNS " ^", &other) && is_plain_number(unit, other, type)) ||
      has_numbered_case(token))
    return "meets an integer";
  if (match(token, "[ ^ $any ]"))
    return "is an index";
  return is_cast_to_integer(unit, token) ? "is cast to an integer" : NULL;
}

static bool is_integer(const Unit *unit, const Token *operand, const Token *type) {
  operand += token_is(operand, "(");
  const Definition *name = lookup(unit, operand);
  if (operand->kind == TOKEN_NUMBER)
    return is_plain_number(unit, operand, type);
  if (has_role(type, ROLE(STATUS)) || (operand->entry && operand->entry->name))
    return false;
  return operand->kind == TOKEN_WORD && !(name && name->type && lookup_type_row(unit, name->type));
}

// Most words stand where no misuse can, and are spared the lookup.
static bool may_be_misused(const Token *word) {
  return token_in(word + 1, "== != < > <= >= + - ] )") ||
         token_in(word - 1, "== != < > <= >= + - )");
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
    const Token *operand = is_renumbered(use->row, KIND_TYPE) ? cast_operand(token).first : NULL;
    if (how || (operand && is_integer(unit, operand, token)))
      report_value(changes, token, use->row->cuda, how ? how : "is made from an integer");
  }
  if (search_may_find(&(Search){.unit = unit, .wanted = names_renumbered_type}))
    FOR_EACH_TOKEN (token, unit->source)
      if (token->kind == TOKEN_WORD && may_be_misused(token) && is_code(token))
        check_variable(unit, changes, token);
}
