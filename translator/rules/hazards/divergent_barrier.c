// Reports a branch or a loop that holds a block barrier, and that some threads of a block may
// take while others don't. NVIDIA counts arrivals by warp or by thread, AMD by wavefront.
#include "rules/hazards/nest.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static bool is_barrier(const Token *token) { return has_role(token, ROLE(BARRIER)); }

// `block.sync()` or `sync(block)`, for a thread_block.
static bool syncs_block(const Unit *unit, const Token *token) {
  if (!calls_role(token, ROLE(GROUP_BARRIER)))
    return false;
  const Token *group = object_of(token);
  return (group || match(token + 1, "( @ $name", &group)) && is_block_group(unit, group);
}

static bool is_barrier_or_group(const Token *token) {
  return has_role(token, ROLE(BARRIER) | ROLE(BLOCK_GROUP));
}

static bool is_whole_blocks(const Unit *unit, Tokens factor, Tokens stride) {
  Tokens value = traced_value(unit, factor);
  gint64 count, step;
  if (lookup_value(unit, factor, &count) && lookup_value(unit, stride, &step))
    return step > 0 && count % step == 0;
  return same_value(unit, factor, stride) || same_value(unit, value, traced_value(unit, stride)) ||
         (has_role(value.first, ROLE(BLOCK_SIZE)) && operand_end(value.first) == value.end);
}

// `round_up(n, block)`, where that is the project's and ends in a product.
static bool is_rounding_call(const Unit *unit, Tokens bound, Tokens stride) {
  if (match(bound.first, "$name (...)") != bound.end)
    return false;
  const Definition *callee = lookup(unit, bound.first);
  g_autoptr(GArray) arguments = call_arguments(bound.first);
  return callee && arguments->len == 2 && tokens_find(callee->body, "* &") &&
         is_whole_blocks(unit, g_array_index(arguments, Tokens, 1), stride);
}

// `(n + 255) & ~255` or `& ~(block - 1)`, as the whole value or an arm of `?:`.
static bool clears_low_bits(const Unit *unit, Tokens bound, Tokens stride) {
  const Token *tilde = tokens_find(bound, "~"), *size;
  gint64 mask, step;
  if (!tilde || !token_is(tilde - 1, "&") ||
      (tilde->parent != bound.first->parent && !tokens_find(bound, "?")))
    return false;
  if (match(tilde, "~ ( @", &size) && match(inside(size - 1).end, "- 1 ^"))
    return is_whole_blocks(unit, (Tokens){size, size[-1].partner - 2}, stride);
  return lookup_value(unit, (Tokens){tilde + 1, bound.end}, &mask) &&
         lookup_value(unit, stride, &step) && step > 0 && mask % step == step - 1;
}

// `for (i = thread; i < (n + block - 1) / block * block; i += block)` takes every thread round
// equally often.
static bool has_padded_bound(const Unit *unit, const Control *loop) {
  const Token *limit, *step;
  if (!token_is(loop->keyword, "for") || !match(loop->condition.first, "$name < @", &limit) ||
      !match(loop->condition.end, "; $name += @", &step))
    return false;
  Tokens bound = traced_value(unit, (Tokens){limit, loop->condition.end});
  Tokens stride = {step, expression_end(step)};
  if (is_rounding_call(unit, bound, stride) || clears_low_bits(unit, bound, stride))
    return true;
  bool is_padded = false;
  for (const Token *token = bound.first; token < bound.end;) {
    const Token *end = operand_end(token);
    if (end <= token || (end < bound.end && !token_in(end, "* /")))
      return false;
    is_padded = (token == bound.first || token_is(token - 1, "*")) &&
                (is_padded || is_whole_blocks(unit, (Tokens){token, end}, stride) ||
                 same_value(unit, (Tokens){token, bound.end}, stride));
    token = end + 1;
  }
  return is_padded;
}

// `if (i < n) { ... }` as a kernel's last statement. The other threads exit, and no GPU's barrier
// waits for those.
static bool guards_rest_of_kernel(const Enclosure *branch) {
  const Token *keyword = branch->control.keyword;
  const Definition *kernel = lookup_owner(keyword);
  return kernel && tokens_find(kernel->head, "__global__") &&
         match(keyword, "{|}|; ^ if (...) {...}") == kernel->body.end;
}

// The outermost that depends on the thread, of those that start after `judged`; or NULL.
static const Enclosure *first_varying(Threads *threads, const GArray *around, const Token *judged) {
  guint at = around->len;
  while (at > 0 && g_array_index(around, Enclosure, at - 1).control.keyword > judged)
    at--;
  for (; at < around->len; at++) {
    const Enclosure *each = &g_array_index(around, Enclosure, at);
    if (!has_padded_bound(threads->unit, &each->control) && !guards_rest_of_kernel(each) &&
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
    const Definition *owner = lookup_owner(token);
    if (!owner || !reaches_amd_gpu(unit, token))
      continue;
    const Enclosure *varying = first_varying(&threads, nest_around(&nest, owner, token), judged);
    judged = token;
    if (!varying)
      continue;
    report(changes, range_of(token, token), SEVERITY_WARNING, "divergent-barrier",
           "Let every thread of the block reach the barrier, and put the condition around the "
           "work on each side of it. " ALL_GPUS,
           "'%s' waits for the whole block, but the '%s' around it depends on the thread",
           token->text, varying->control.keyword->text);
    token = varying->end - 1;
  }
}
