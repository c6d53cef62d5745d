// In `int v; if (leader) v = atomicAdd(...); share(v);` the other lanes pass a value that they
// never set. nvcc lets that be. clang concludes that the test is always true, and every lane adds.
// The runtime's own shuffles take such values, so only calls of the project's functions count.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"

typedef struct {
  const Unit *unit;
  Occurrences words;
  Threads threads;
  Search shuffles;
} Checker;

static bool is_shuffle(const Token *token) { return has_role(token, ROLE(SHUFFLE)); }

static bool is_unset_scalar(const Unit *unit, const Definition *variable) {
  if (!is_local(variable) || is_parameter(variable) || !variable->type ||
      tokens_find(variable->head, "static extern __shared__"))
    return false;
  const Token *type = lookup_type(unit, variable->type);
  const Definition *record = lookup(unit, type);
  return variable->is_pointer ||
         !(vector_length(type) || (record && record->kind == DEFINES_RECORD));
}

// The project's function that is given a copy of the variable here, or NULL.
static const Definition *callee_by_value(const Unit *unit, const Token *argument) {
  const Token *name;
  if (!match(argument, "(|, ^ $name ,|)") || !argument->parent ||
      !match(argument->parent, "@ $name <...>? ^ (", &name))
    return NULL;
  const Definition *callee = lookup(unit, name);
  if (!callee || callee->kind != DEFINES_FUNCTION)
    return NULL;
  g_autoptr(GArray) before = split_at_commas((Tokens){argument->parent + 1, argument + 1});
  g_autoptr(GArray) parameters = split_at_commas(inside(callee->parameters));
  return before->len <= parameters->len &&
                 !tokens_find(g_array_index(parameters, Tokens, before->len - 1), "& && ...")
             ? callee
             : NULL;
}

// The `if` with no `else` that stands in the variable's own block and holds the token.
static bool lone_if_around(const Token *block, const Token *token, Control *control) {
  while (token->parent && token->parent != block)
    token = token->parent;
  return control_at(statement_start(token), control) && token_is(control->keyword, "if") &&
         !control->otherwise && tokens_hold(control->body, token);
}

// Whether the token runs whenever the statement of the block that holds it starts.
static bool always_runs(const Token *block, const Token *token) {
  for (; token->parent && token->parent != block; token = token->parent)
    if (token_is(token->parent, "{"))
      return false;
  return !tokens_find((Tokens){statement_start(token), token}, "if else for while do case ? && ||");
}

static void check_variable(Checker *checker, Changes *changes, const Definition *variable) {
  const Token *block = variable->name->parent;
  Control guard = {0};
  FOR_EACH_LATER (mention, &checker->words, variable->name, inside(block).end) {
    if (guard.keyword && tokens_hold(guard.body, mention))
      continue;
    if (!guard.keyword) {
      if (token_is(mention + 1, "=") && lone_if_around(block, mention, &guard))
        continue;
      return;
    }
    // In `v = share(v);` the call comes first.
    if (token_is(mention + 1, "=") &&
        tokens_find((Tokens){mention + 2, expression_end(mention + 2)}, mention->text))
      continue;
    const Definition *callee = callee_by_value(checker->unit, mention);
    if (callee &&
        (search_in(&checker->shuffles, callee->body) ||
         (always_runs(block, mention) && variation_of(&checker->threads, guard.condition) &&
          !tokens_find((Tokens){guard.body.end, mention}, "return continue break"))))
      report(changes, range_of(mention, mention), SEVERITY_WARNING, "unset-value",
             "Give it a first value where it is declared. " LENIENT_BUILDS,
             "only some threads set '%s' before it is passed to '%s', so clang may delete the test "
             "and let all of them set it",
             mention->text, callee->name->text);
    return;
  }
}

void rule_unset_value(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  Checker checker = {
      unit, {.source = unit->source}, {.unit = unit}, {.unit = unit, .wanted = is_shuffle}};
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind != TOKEN_WORD || !token_in(token + 1, "; ,") || !token->parent ||
        !token_is(token->parent, "{") ||
        !(token[-1].kind == TOKEN_WORD || token_in(token - 1, "* ,")))
      continue;
    const Definition *variable = lookup(unit, token);
    if (variable && variable->name == token && is_ported_code(unit, token) &&
        is_unset_scalar(unit, variable))
      check_variable(&checker, changes, variable);
  }
  occurrences_clear(&checker.words);
  threads_clear(&checker.threads);
  search_clear(&checker.shuffles);
}
