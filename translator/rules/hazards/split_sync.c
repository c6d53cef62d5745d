// Since Volta, lanes in two arms of a branch meet at like `_sync` calls that name the same mask.
// A wavefront runs the arms one after the other, so they never meet.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { LONGEST_ARM = 4000 }; // in tokens; it keeps a function of many returns linear

static bool is_sync_call(const Token *token) { return calls_role(token, ROLE(MASKED)); }

static Tokens mask_of(const Token *call) { return (Tokens){call + 2, expression_end(call + 2)}; }

// A mask that is worked out in the arm, for each lane, or by a group's object names its own lanes.
static bool names_both_arms(Threads *threads, const Token *call, const Control *branch) {
  FOR_EACH_IN (token, mask_of(call)) {
    const Definition *name = lookup(threads->unit, token);
    Tokens value = is_local(name) ? last_value(name, token) : (Tokens){token, token + 1};
    gint64 constant;
    bool is_opaque = token->kind == TOKEN_WORD && !is_local(name) && !is_macro_parameter(token) &&
                     (token_is(token, "this") || token_is(token + 1, "(") ||
                      (name && name->kind == DEFINES_VARIABLE &&
                       !lookup_value(threads->unit, value, &constant)));
    if (is_opaque || find_role(value, ROLE(ACTIVE_MASK)) ||
        (name && is_local(name) && name->owner == lookup_owner(branch->keyword) &&
         value.first > branch->keyword))
      return false;
  }
  return variation_of(threads, mask_of(call)) != VARIES_BY_LANE;
}

// The else arm; or, after an arm that ends in `return`, the rest of the block.
static Tokens other_arm(const Control *branch) {
  if (branch->otherwise)
    return (Tokens){branch->otherwise, statement_end(branch->otherwise)};
  const Token *last = branch->body.end - 2, *block = branch->keyword->parent;
  bool returns = token_is(last, ";") && token_is(statement_start(last), "return");
  return (Tokens){branch->body.end, returns && block ? inside(block).end : branch->body.end};
}

static void check_arms(Threads *threads, Search *syncs, Changes *changes, const Control *branch,
                       Tokens other) {
  const Token *first = search_in(syncs, branch->body);
  if (!first || variation_of(threads, branch->condition) != VARIES_BY_LANE)
    return;
  const Token *call = search_at(syncs, first);
  if (!names_both_arms(threads, call, branch))
    return;
  FOR_EACH_IN (token,
               ((Tokens){other.first, other.first + MIN(other.end - other.first, LONGEST_ARM)})) {
    const Token *twin = search_at(syncs, token);
    if (!twin || !token_is(twin, call->text) ||
        !same_value(threads->unit, mask_of(call), mask_of(twin)))
      continue;
    report(changes, range_of(first, first), SEVERITY_WARNING, "split-sync",
           "Choose the operand in the branch, and make one call after it. " ALL_GPUS,
           "'%s' is called in both arms of a branch that splits a warp; on AMD the calls don't "
           "meet",
           call->text);
    return;
  }
}

// `condition ? body : other`
static bool choice_at(const Token *mark, Control *branch, Tokens *other) {
  if (!token_is(mark, "?"))
    return false;
  const Token *first = mark, *colon = mark;
  while (first[-1].kind != TOKEN_END && is_code(first - 1) &&
         !token_in(first - 1, "= += -= , : return ; { } ( ["))
    first = token_before(first);
  const Token *end = expression_end(mark);
  while (colon < end && !token_is(colon, ":"))
    colon = token_after(colon);
  *branch = (Control){.keyword = mark, .condition = {first, mark}, .body = {mark + 1, colon}};
  *other = (Tokens){colon, end};
  return true;
}

void rule_split_sync(const Unit *unit, Changes *changes) {
  g_auto(Search) syncs = {.unit = unit, .wanted = is_sync_call};
  g_auto(Threads) threads = {.unit = unit};
  if (!unit->has_device_code || !search_may_find(&syncs))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    Control branch;
    Tokens other;
    if (!reaches_amd_gpu(unit, token))
      continue;
    if (choice_at(token, &branch, &other))
      check_arms(&threads, &syncs, changes, &branch, other);
    else if (token_is(token, "if") && control_at(token, &branch) && search_in(&syncs, branch.body))
      check_arms(&threads, &syncs, changes, &branch, other_arm(&branch));
  }
}
