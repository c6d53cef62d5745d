// Two warps share a wavefront, and so one program counter: while one spins, the other cannot run
// to release it. Reports the locks and waits whose other party may be a warp of the same block.
#include "reader/polls.h"
#include "rules/rule.h"

static bool is_thread_index(const Unit *unit, const Token *token, int depth);

static bool is_block_rank(const Unit *unit, Tokens value, int depth) {
  if (tokens_find(value, "% & / >>"))
    return false;
  FOR_EACH_IN (token, value)
    if (is_thread_index(unit, token, depth + 1))
      return true;
  return false;
}

// Whether the word is a thread's index in its block or grid, so that one thread has each value.
static bool is_thread_index(const Unit *unit, const Token *token, int depth) {
  if (token_in(token, "threadIdx thread_rank"))
    return !token_in(token - 2, "warp tile tile32");
  const Definition *name = depth < LOOKUP_DEPTH / 2 ? lookup(unit, token) : NULL;
  if (!name || (name->kind == DEFINES_VARIABLE && !name->owner))
    return false;
  return is_block_rank(unit, name->owner ? last_value(name, token) : name->body, depth);
}

// `threadIdx.x == 0`, `!tid`, or a flag that holds such a test.
static bool picks_first_thread(const Unit *unit, Tokens test, int depth) {
  if (tokens_find(test, "||") || !is_block_rank(unit, test, 0))
    return false;
  FOR_EACH_IN (token, test)
    if (token_is(token, "!") ||
        (token_is(token, "==") && (token_is(token + 1, "0") || token_is(token - 1, "0"))))
      return true;
  const Definition *flag = test.first + 1 == test.end ? lookup(unit, test.first) : NULL;
  return flag && depth == 0 && picks_first_thread(unit, flag->body, 1);
}

static bool uses_rows(Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if (token_is(token, "threadIdx") && token_is(token + 1, ".") && token_is(token + 2, "y"))
      return true;
  return false;
}

// In a block of several rows, `threadIdx.x == 0` picks a thread of each.
static bool is_guarded(const Unit *unit, const Definition *owner, const Token *token) {
  g_autoptr(GArray) controls = controls_around(owner, token);
  FOR_EACH (const Control, control, controls)
    if (token_is(control->keyword, "if") && tokens_hold(control->body, token) &&
        picks_first_thread(unit, control->condition, 0) &&
        (!tokens_find(control->condition, "threadIdx") || uses_rows(control->condition) ||
         !uses_rows(owner->body)))
      return true;
  return false;
}

// By a condition around the loop, or around every call of its function in this file.
static bool runs_once_per_block(const Unit *unit, const Definition *owner, const Token *loop) {
  if (is_guarded(unit, owner, loop))
    return true;
  bool called = false;
  FOR_EACH_TOKEN (token, unit->source) {
    const Definition *caller = token_is(token, owner->name->text) && token_is(token + 1, "(")
                                   ? lookup_owner(unit, token)
                                   : NULL;
    if (caller && !is_guarded(unit, caller, token))
      return false;
    called |= caller != NULL;
  }
  return called;
}

static bool is_in_shared_memory(const Unit *unit, const Poll *poll) {
  if (name_suggests(poll->read, "shared"))
    return true;
  FOR_EACH_IN (token, poll->place) {
    const Definition *name = lookup(unit, token);
    if (!name || name->kind != DEFINES_VARIABLE)
      continue;
    FOR_EACH_IN (origin, name->body)
      if (name->is_pointer && is_shared(lookup(unit, origin)))
        return true;
    return is_shared(name);
  }
  return false;
}

// In `if (near) wait in shared memory; else wait in global memory`, the other party is far.
static bool is_far_arm(const Control *control, const Control *loop) {
  if (control->otherwise && loop->keyword >= control->otherwise)
    FOR_EACH_IN (token, control->body)
      if (name_suggests(token, "shared"))
        return true;
  return false;
}

// Blocks signal each other through places that they index or count by block.
static bool waits_for_blocks(const Unit *unit, const Definition *owner, const Control *loop) {
  g_autoptr(GArray) controls = controls_around(owner, loop->keyword);
  g_array_append_val(controls, *loop);
  FOR_EACH (const Control, control, controls)
    FOR_EACH_IN (token, control->condition) {
      const Definition *name = lookup(unit, token);
      Tokens value = name && name->owner ? last_value(name, token) : (Tokens){token, token + 1};
      if (is_far_arm(control, loop) ||
          (tokens_find(value, "blockIdx gridDim") && !tokens_find(value, "threadIdx")))
        return true;
    }
  return false;
}

// A kernel that only reads the flag waits for the host, or for another kernel.
static bool may_be_written(const Definition *owner, const Control *loop, const Poll *poll) {
  if (!tokens_find(owner->head, "__global__"))
    return true;
  FOR_EACH_IN (token, owner->body)
    if (token->kind == TOKEN_WORD && !tokens_hold(loop->header, token) &&
        !tokens_hold(poll->place, token) && tokens_find(poll->place, token->text) &&
        (is_assigned(token) || (token->parent && token_is(token->parent, "(") &&
                                !token_in(token->parent - 1, "( if while && ||"))))
      return true;
  return false;
}

static void check_loop(const Unit *unit, Changes *changes, const Definition *owner,
                       const Control *loop) {
  Poll poll;
  if (!poll_in(unit, loop, &poll) || !may_run_on_device(unit, owner))
    return;
  bool shared = is_in_shared_memory(unit, &poll);
  if ((poll.takes_lock || !shared) && runs_once_per_block(unit, owner, loop->keyword))
    return;
  Range range = range_of(loop->keyword, loop->keyword);
  if (poll.takes_lock)
    report(changes, range, SEVERITY_WARNING, "spin-lock",
           "Update with an atomic function instead, or let one thread of each block take the lock.",
           "this lock can hang on AMD: its holder may share a wavefront with a thread that spins");
  else if (shared || (may_be_written(owner, loop, &poll) && !waits_for_blocks(unit, owner, loop)))
    report(changes, range, SEVERITY_WARNING, "spin-wait",
           "Hand over at a __syncthreads(), or keep the two parties 64 threads apart.",
           "this wait can hang on AMD if the thread that ends it is in the same wavefront");
}

// Only `for (;;)` and `for (; test;)`: a loop with a step ends by itself.
static bool may_spin(const Control *loop) {
  return is_loop(loop) && (!token_is(loop->keyword, "for") || token_is(loop->header.end - 1, ";"));
}

void rule_spins(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    Control loop;
    if (token->kind != TOKEN_WORD || !token_in(token, "while do for") ||
        unit_branch_use(unit, token)->dead || !control_at(token, &loop) || !may_spin(&loop))
      continue;
    const Definition *owner = lookup_owner(unit, token);
    if (owner)
      check_loop(unit, changes, owner, &loop);
  }
}
