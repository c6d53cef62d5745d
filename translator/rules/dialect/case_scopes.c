// In device code nvcc lets a `case` jump past an initialised variable. The statements that hold
// the variable get braces, unless a later case uses it.
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"

static const Token *next_label(const Token *token, const Token *end) {
  while (token < end && !token_in(token, "case default"))
    token = token_after(token);
  return token;
}

static bool is_mentioned(Occurrences *words, const Token *name, Tokens tokens) {
  FOR_EACH_LATER (token, words, name, tokens.end)
    if (token >= tokens.first && !token_in(token - 1, ". ->"))
      return true;
  return false;
}

static bool needs_scope(const Unit *unit, Occurrences *words, Tokens statements, const Token *end) {
  bool initialises = false;
  for (const Token *word = statements.first; word < statements.end; word = token_after(word)) {
    const Definition *variable = token_in(word + 1, "= ; , [ {") ? lookup(unit, word) : NULL;
    if (!variable || variable->name != word)
      continue;
    if (is_mentioned(words, word, (Tokens){statements.end, end}))
      return false;
    initialises |= variable->body.first < variable->body.end;
  }
  return initialises;
}

static void scope_cases(const Unit *unit, Changes *changes, Occurrences *words, Tokens body) {
  for (const Token *label = next_label(body.first, body.end), *next; label < body.end;
       label = next) {
    next = next_label(label + 1, body.end);
    const Token *colon = tokens_find((Tokens){label, next}, ":");
    if (next < body.end && colon && colon->branch == next[-1].branch &&
        needs_scope(unit, words, (Tokens){colon + 1, next}, body.end)) {
      edit(changes, range_at(colon->end), EDIT_MECHANICAL, " {");
      edit(changes, range_at(next[-1].end), EDIT_MECHANICAL, " }");
    }
  }
}

void rule_case_scopes(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  g_auto(Occurrences) words = {.source = unit->source};
  changes->reason = "clang lets no case jump past an initialised variable.";
  const Token *brace;
  FOR_EACH_TOKEN (token, unit->source)
    if (token_is(token, "switch") && match(token, "switch (...) @ {", &brace) &&
        !unit_branch_use(unit, token)->nvidia_only)
      scope_cases(unit, changes, &words, inside(brace));
}
