// A wavefront runs the two sides of a branch one after the other, in an order that the compiler
// picks. If it ran the side that waits before the side that arrives, it would wait for ever. So a
// branch that arrives at a split barrier is closed, with a call that cannot be moved or copied,
// before what follows it:
//
//   if (c) { arrive; }            if (c) { arrive; } rejoin();
//   if (c) { arrive; } else B     { const bool t = bool(c); if (t) { arrive; } rejoin(); if (!t) B
//   rejoin(); } if (c) { arrive; return; }    { const bool t = bool(c); if (t) { arrive; }
//   rejoin(); if (t) return; }
#include "reader/control.h"
#include "reader/match.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/tensor/barrier_calls.h"

#define REJOIN "cuport::rejoin();"
#define TAKEN "cuport_taken"

// The `return;`, `break;` or `continue;` that is the last statement in the arm's braces, or NULL.
static const Token *final_jump(Tokens arm) {
  const Token *jump;
  bool ends_so = match(arm.first, "{...}") == arm.end &&
                 match(arm.end - 1, ";|} @ return|break|continue ; ^ }", &jump);
  return ends_so && jump->branch == arm.first->branch ? jump : NULL;
}

// Not `if constexpr`, a condition that declares, or a statement that a conditional cuts through.
static bool is_plain(const Control *branch, const Token *end) {
  if (!match(branch->keyword, "if (...)") || tokens_find(branch->header, "; =") ||
      end <= branch->body.first)
    return false;
  const Token *edited[] = {branch->header.end, branch->body.end - 1,
                           branch->otherwise ? branch->otherwise - 1 : end - 1, end - 1};
  for (size_t n = 0; n < G_N_ELEMENTS(edited); n++)
    if (edited[n]->branch != branch->keyword->branch)
      return false;
  return token_in(branch->body.end - 1, "; }") && token_in(end - 1, "; }");
}

static void keep_in_order(Changes *changes, const Control *branch, const Token *end) {
  const Token *keyword = branch->keyword, *jump = final_jump(branch->body);
  Range after_arm = range_at(branch->body.end[-1].end), after_all = range_at(end[-1].end);
  need(changes, keyword, "cuport/rejoin.h");
  if (!jump && !branch->otherwise) {
    bool in_block = token_in(keyword - 1, "; { }");
    if (!in_block)
      edit(changes, range_at(keyword->offset), EDIT_ADAPTED, "{ ");
    edit(changes, after_arm, EDIT_ADAPTED, " " REJOIN "%s", in_block ? "" : " }");
    return;
  }
  edit(changes, (Range){keyword->offset, keyword[1].offset}, EDIT_ADAPTED,
       "{ const bool " TAKEN " = bool");
  edit(changes, range_at(branch->header.end->end), EDIT_ADAPTED, "; if (" TAKEN ")");
  edit(changes, after_arm, EDIT_ADAPTED, " " REJOIN);
  if (jump) {
    edit(changes, range_of(jump, jump + 1), EDIT_ADAPTED, "%s", "");
    edit(changes, after_arm, EDIT_ADAPTED, " if (" TAKEN ") %s;", jump->text);
  }
  if (branch->otherwise)
    edit(changes, range_of(branch->otherwise - 1, branch->otherwise - 1), EDIT_ADAPTED,
         "if (!" TAKEN ")");
  edit(changes, after_all, EDIT_ADAPTED, "%s }", branch->otherwise ? " " REJOIN : "");
}

void rule_arrival_order(const Unit *unit, Changes *changes) {
  g_auto(BarrierCalls) arrivals = {0};
  if (!barrier_calls_init(&arrivals, unit, ARRIVALS))
    return;
  g_auto(Threads) threads = {.unit = unit};
  changes->reason =
      "The threads that arrive here must be done before others of their wavefront wait.";
  // Backwards, so that an inner statement is closed before the one around it.
  for (const Token *token = unit->source->tokens + unit->source->token_count;
       token-- > unit->source->tokens;) {
    Control branch;
    if (!token_is(token, "if") || !is_code(token) || !control_at(token, &branch))
      continue;
    const Token *end = statement_end(token);
    if (is_plain(&branch, end) && !match(end, "cuport :: rejoin") &&
        !changes_is_closed(changes, token->offset) && barrier_call_in(&arrivals, branch.body) &&
        variation_of(&threads, branch.condition) != VARIES_NOT)
      keep_in_order(changes, &branch, end);
  }
}
