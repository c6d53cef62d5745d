// Reports a branch or a loop that holds a block barrier, and that some threads of a block may
// take while others don't. NVIDIA counts arrivals by warp or by thread, AMD by wavefront.
#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static bool is_barrier(const Token *token) {
  return token->entry && g_str_has_prefix(token->text, "__syncthreads");
}

// `block.sync()` or `sync(block)`, for a thread_block.
static bool syncs_block(const Unit *unit, const Token *token) {
  if (!token_is(token, "sync") || !token_is(token + 1, "("))
    return false;
  const Definition *group = lookup(unit, token_is(token - 1, ".") ? token - 2 : token + 2);
  return group && group->kind == DEFINES_VARIABLE &&
         tokens_find((Tokens){group->head.first, group->body.end},
                     "thread_block this_thread_block") &&
         !tokens_find(group->body, "tiled_partition");
}

static bool is_barrier_or_group(const Token *token) {
  return is_barrier(token) || token_is(token, "cooperative_groups");
}

// A stride loop whose bound is rounded up to whole blocks takes every thread round equally often.
static bool has_padded_bound(const Control *control) {
  return token_is(control->keyword, "for") &&
         name_suggests(control->condition.end - 1, "pad round");
}

// The outermost that depends on the thread, of those that start after `judged`; or NULL.
static const Enclosure *first_varying(Threads *threads, const GArray *around, const Token *judged) {
  guint at = around->len;
  while (at > 0 && g_array_index(around, Enclosure, at - 1).control.keyword > judged)
    at--;
  for (; at < around->len; at++) {
    const Enclosure *each = &g_array_index(around, Enclosure, at);
    if (!has_padded_bound(&each->control) &&
        variation_of(threads, each->control.condition) != VARIES_NOT)
      return each;
  }
  return NULL;
}

void rule_divergent_barrier(const Unit *unit, Changes *changes) {
  g_auto(Search) barriers = {.unit = unit, .wanted = is_barrier};
  g_auto(Threads) threads = {.unit = unit};
  g_auto(Nest) nest = {0};
  if (!unit->has_device_code ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_barrier_or_group}))
    return;
  const Token *judged = unit->source->tokens;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!is_code(token) || !(search_at(&barriers, token) || syncs_block(unit, token)))
      continue;
    const Definition *owner = lookup_owner(unit, token);
    if (!owner || unit_branch_use(unit, token)->dead)
      continue;
    const Enclosure *varying = first_varying(&threads, nest_around(&nest, owner, token), judged);
    judged = token;
    if (!varying)
      continue;
    report(changes, range_of(token, token), SEVERITY_WARNING, "divergent-barrier",
           "Let every thread of the block reach the barrier, and put the condition around the "
           "work on each side of it.",
           "'%s' waits for the whole block, but the '%s' around it depends on the thread",
           token->text, varying->control.keyword->text);
    token = varying->end - 1;
  }
}
