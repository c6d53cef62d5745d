// A member of a `constexpr` vector is a constant in CUDA. In ROCm 6.4 it lies in a union and is
// none, so its use as an array's size, in another constant or in a static_assert is reported.
#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/types.h"
#include "rules/rule.h"

static bool is_constexpr(const Unit *unit, const Token *name) {
  const Definition *variable = token_in(name - 1, ". ->") ? NULL : lookup(unit, name);
  return variable && variable->kind == DEFINES_VARIABLE && tokens_find(variable->head, "constexpr");
}

static bool must_be_constant(const Unit *unit, const Token *token) {
  while (token->parent && !token_is(token->parent, "{"))
    token = token->parent;
  const Token *first = statement_start(token);
  if (token_is(token, "[")) {
    const Definition *array =
        lookup(unit, postfix_start(token - 1) ? postfix_start(token - 1) : token);
    return array && array->name < token && array->name >= first &&
           tokens_find(array->head, "__shared__");
  }
  const Token *word = tokens_find((Tokens){first, token}, "constexpr static_assert");
  return word && (!token_is(word - 1, "if") || word + 1 == token);
}

static bool is_vector(const Token *token) { return vector_length(token) > 0; }

void rule_constant_members(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_vector}))
    return;
  FOR_EACH_TOKEN (token, unit->source)
    if (token->kind == TOKEN_WORD && token_is(token + 1, ".") && match(token, "$name . x|y|z|w") &&
        !token->entry && is_code(token) && is_constexpr(unit, token) &&
        must_be_constant(unit, token) &&
        type_vector_length(unit, type_of(unit, (Tokens){token, token + 1})))
      report(changes, range_of(token, token + 2), SEVERITY_ERROR, "unsupported-form",
             "Give the members constants of their own, or use a dim3.",
             "before ROCm 7 a member of the vector '%s' is no constant expression", token->text);
}
