// Reports a wait at a cuda::barrier or a shared pipeline that only some threads make there:
//   if (warp == 0) { ...; full.arrive_and_wait(); } else { ... }
// The rest of the wavefront stands still meanwhile, so it must not be what is waited for.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/tensor/barrier_calls.h"

void rule_split_barrier(const Unit *unit, Changes *changes) {
  g_auto(BarrierCalls) waits = {0};
  if (!barrier_calls_init(&waits, unit, WAITS))
    return;
  g_auto(Threads) threads = {.unit = unit};
  Control branch;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!token_in(token, "if switch") || !is_code(token) || !control_at(token, &branch) ||
        variation_of(&threads, branch.condition) == VARIES_NOT)
      continue;
    const Token *end = statement_end(token),
                *wait = barrier_call_in(&waits, (Tokens){branch.body.first, end});
    if (wait && !unit_branch_use(unit, wait)->dead)
      report(changes, range_of(wait, wait), SEVERITY_WARNING, "split-barrier",
             "Give each role whole groups of 64 threads, or let all threads arrive before any of "
             "them waits.",
             "'%s' waits under a condition that depends on the thread, so the other warp of its "
             "wavefront cannot arrive meanwhile",
             wait->text);
    token = MAX(token, end - 1);
  }
}
