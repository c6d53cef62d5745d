// `int store(int *p) { *p = 1; }` runs under nvcc. clang takes the end of such a function to be
// unreachable, and deletes every path to it, in the callers too. A function is reported if it never
// returns a value, or if its last statement plainly runs on to the end.
#include "reader/control.h"
#include "reader/scopes.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static bool is_return(const Token *token) { return token_in(token, "return co_return"); }

static bool may_stop(const Token *token) {
  return token_in(token, "throw goto exit _exit _Exit abort terminate assert static_assert longjmp "
                         "__trap __builtin_trap __builtin_unreachable unreachable asm __asm__");
}

static bool has_result(const Unit *unit, const Definition *function) {
  const Token *name = token_is_name(function->name) ? postfix_start(function->name) : NULL, *type;
  if (!name || token_is(name, "main") || !is_code(name - 1))
    return false;
  if (match(name, "*|& const? ^"))
    return true;
  if (!match(name, "@ $name <...>? ^", &type) || token_is(type, "template"))
    return false;
  const Definition *record = lookup(unit, lookup_type(unit, type));
  return type_size(unit, type) || lookup_type_row(unit, type) || template_parameter(type) ||
         (record && record->kind == DEFINES_RECORD) ||
         match(type, "std :: ^ string|vector|pair|tuple|unique_ptr|shared_ptr");
}

// A call or a macro whose text is out of sight may never come back.
static bool is_opaque(const Unit *unit, const Token *statement) {
  const Token *callee = statement;
  while (match(callee, "$name :: @", &callee))
    continue;
  const Definition *known = lookup(unit, callee);
  return match(callee, "$name (|;|}") && !(callee->entry && callee->entry->name) &&
         !token_in(callee, "printf fprintf free memcpy memset") &&
         !(known && known->kind == DEFINES_FUNCTION);
}

// A function that it calls has returns of its own, which are not this one's.
static bool holds_return(Search *returns, Tokens tokens) {
  FOR_EACH_IN (token, tokens) {
    const Token *found = search_at(returns, token);
    const Definition *home = found && found != token ? lookup_owner(found) : NULL;
    if (found && (!home || home->kind == DEFINES_MACRO))
      return true;
  }
  return false;
}

static bool lacks_return(const Unit *unit, Search *returns, Search *stops,
                         const Definition *function) {
  Tokens last = {function->body.first, function->body.first};
  for (const Token *next = last.first; next < function->body.end;
       next = MAX(next + 1, statement_end(next)))
    last =
        token_is(next, ";") ? last : (Tokens){next, MIN(statement_end(next), function->body.end)};
  if (last.first == last.end)
    return true;
  if (is_return(last.first) || last.first->branch != function->name->branch ||
      search_in(stops, last))
    return false;
  bool ends_in_return = holds_return(returns, last);
  bool has_returned = holds_return(returns, (Tokens){function->body.first, last.first});
  Control control;
  if (!control_at(last.first, &control))
    return !ends_in_return && !token_in(last.first, "{ try catch") && !is_opaque(unit, last.first);
  if (has_returned || match(last.first, "if constexpr"))
    return false;
  if (is_loop(&control))
    return !ends_in_return && control.condition.end - control.condition.first > 1;
  return !ends_in_return || (token_is(control.keyword, "if") && !control.otherwise);
}

void rule_missing_return(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code && !unit->file->is_cuda_source)
    return;
  g_auto(Search) returns = {.unit = unit, .wanted = is_return};
  g_auto(Search) stops = {.unit = unit, .wanted = may_stop};
  FOR_EACH_POINTER (const Definition, function, definitions_owners(file_definitions(unit->file)))
    if (function->kind == DEFINES_FUNCTION &&
        !(function->type && token_is(function->type, "void") && !function->is_pointer) &&
        is_ported_code(unit, function->name) && lacks_return(unit, &returns, &stops, function) &&
        has_result(unit, function))
      report(changes, range_of(function->name, function->name), SEVERITY_WARNING, "missing-return",
             "Return a value, or make the function void. " LENIENT_BUILDS,
             "'%s' can end without returning a value, and clang deletes the code that leads there",
             function->name->text);
}
