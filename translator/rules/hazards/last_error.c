// CUDA keeps a launch's error until it is read. Before ROCm 7 the next call that succeeds clears
// it. This follows the path from each launch to the first check, and reports a call in between.
#include "reader/launch.h"
#include "reader/lookup.h"
#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

enum { LONGEST_PATH = 4000 }; // in tokens; it keeps a function of many launches linear

typedef struct {
  Search checks, calls;
  const Token *launch;
  const Token *call; // the first that surely runs after it
} Path;

static bool is_check(const Token *token) { return has_role(token, ROLE(LAST_ERROR)); }

// A wrapper such as CHECK() may make a call of its own before it reads the error.
static const Token *call_before_check(Path *path, const Token *wrapper) {
  const Definition *definition = lookup(path->calls.unit, wrapper);
  const Token *check = definition ? search_in(&path->checks, definition->body) : NULL;
  const Token *call =
      check ? search_in(&path->calls, (Tokens){definition->body.first, check}) : NULL;
  if (!call)
    return NULL;
  g_auto(Nest) nest = {0};
  const GArray *around = nest_around(&nest, definition, call);
  FOR_EACH (const Enclosure, each, around)
    if (!tokens_hold(each->control.body, check))
      return NULL;
  return search_at(&path->calls, call);
}

// The check that the path comes to, or NULL.
static const Token *follow(Path *path, const Token *token, const Token *end) {
  const Token *optional_until = token;
  for (int steps = 0; token < end; token++) {
    if (++steps > LONGEST_PATH)
      return path->call ? search_in(&path->checks, (Tokens){token, end}) : NULL;
    Control control;
    Launch launch;
    bool sure = token >= optional_until && branch_within(path->launch->branch, token->branch);
    if (search_at(&path->checks, token))
      return token;
    if (!sure)
      continue;
    if (token_is(token, "return"))
      end = MIN(end, statement_end(token));
    else if (token_is(token, "else"))
      token = statement_end(token + 1) - 1;
    else if (token_in(token, "break continue") && token->parent)
      token = MAX(token, inside(token->parent).end);
    else if (!token_is(token, "do") && control_at(token, &control) &&
             !search_in(&path->calls, control.header))
      optional_until = statement_end(token);
    else if (launch_at(token, &launch))
      path->call = path->call ? path->call : token;
    else if (!path->call &&
             !(token_is(token + 1, "(") && search_in(&path->checks, inside(token + 1))))
      path->call = search_at(&path->calls, token) ? token : NULL;
  }
  return NULL;
}

void rule_last_error(const Unit *unit, Changes *changes) {
  Path path = {.checks = {.unit = unit, .wanted = is_check},
               .calls = {.unit = unit, .wanted = is_runtime_call}};
  if (!unit->has_device_code || !search_may_find(&path.checks))
    return;
  const Token *followed_to = unit->source->tokens, *next_check = NULL;
  FOR_EACH_TOKEN (token, unit->source) {
    Launch launch;
    const Definition *owner = launch_at(token, &launch) ? lookup_owner(token) : NULL;
    if (!owner || token < followed_to || unit_branch_use(unit, token)->dead)
      continue;
    path.launch = token;
    path.call = NULL;
    if (!next_check || next_check < token)
      next_check = search_in(&path.checks, (Tokens){token, owner->body.end});
    if (!next_check) {
      followed_to = owner->body.end;
      continue;
    }
    const Token *check = follow(&path, token_after(launch.after), owner->body.end);
    const Token *call = check && !path.call ? call_before_check(&path, check) : path.call;
    if (!check || !call)
      continue;
    report(changes, range_of(check, check), SEVERITY_WARNING, "last-error",
           "Call cudaGetLastError() straight after each launch.",
           "before ROCm 7 this misses a failed launch: %s%s in between clears the error",
           call->kind == TOKEN_WORD ? "the call of " : "the launch",
           call->kind == TOKEN_WORD ? call->text : "");
    followed_to = check;
  }
  search_clear(&path.checks);
  search_clear(&path.calls);
}
