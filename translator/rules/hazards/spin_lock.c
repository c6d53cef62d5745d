// Two warps share a wavefront, and so one program counter: while one spins, the other cannot run
// to release it. Reports the locks and waits whose other party may be a warp of the same block.
#include "rules/hazards/nest.h"
#include "rules/hazards/polls.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"
#include "tables/gpus.h"

enum { LONGEST_KERNEL = 4000 }; // in tokens, that is searched for each of its waits

#define LANES_ADVICE                                                                               \
  "In every ROCm release it concerns the lanes of a warp on all GPUs, and two warps on gfx90a, "   \
  "gfx942 and gfx950."

typedef struct {
  const Unit *unit;
  Occurrences words;
  Nest loops, calls;
  const Definition *owner; // of the loop in hand
  bool on_device;
  Truth calls_are_guarded; // MAYBE until it is asked
} Checker;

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
  if (has_role(token, ROLE(THREAD_INDEX)))
    return true;
  if (has_role(token, ROLE(LANE_INDEX)))
    return object_of(token) && is_block_group(unit, object_of(token));
  const Definition *name = depth < LOOKUP_DEPTH / 2 ? lookup(unit, token) : NULL;
  if (!name || (name->kind == DEFINES_VARIABLE && !name->owner))
    return false;
  return is_block_rank(unit, name->owner ? last_value(name, token) : name->body, depth);
}

static bool tests_for_zero(const Token *token) {
  return token_is(token, "!") || match(token, "== 0") || match(token, "0 ==");
}

// `threadIdx.x == 0`, `!tid`, or a flag that holds such a test.
static bool picks_first_thread(const Unit *unit, Tokens test, int depth) {
  if (tokens_find(test, "||") || !is_block_rank(unit, test, 0))
    return false;
  FOR_EACH_IN (token, test)
    if (tests_for_zero(token))
      return true;
  const Definition *flag = test.first + 1 == test.end ? lookup(unit, test.first) : NULL;
  return flag && depth == 0 && picks_first_thread(unit, flag->body, 1);
}

static bool uses_rows(Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if (has_role(token, ROLE(THREAD_INDEX)) && match(token + 1, ". y"))
      return true;
  return false;
}

// In a block of several rows, `threadIdx.x == 0` picks a thread of each.
static bool is_guarded(const Unit *unit, Nest *nest, const Definition *owner, const Token *token) {
  const GArray *around = nest_around(nest, owner, token);
  FOR_EACH (const Enclosure, each, around) {
    Tokens test = each->control.condition;
    if (token_is(each->control.keyword, "if") && tokens_hold(each->control.body, token) &&
        picks_first_thread(unit, test, 0) &&
        (!find_role(test, ROLE(THREAD_INDEX)) || uses_rows(test) || !uses_rows(owner->body)))
      return true;
  }
  return false;
}

static bool all_calls_are_guarded(Checker *checker) {
  bool called = false;
  FOR_EACH_OCCURRENCE (token, &checker->words, checker->owner->name->text) {
    const Definition *caller = token_is(token + 1, "(") ? lookup_owner(token) : NULL;
    if (caller && !is_guarded(checker->unit, &checker->calls, caller, token))
      return false;
    called |= caller != NULL;
  }
  return called;
}

// By a condition around the loop, or around every call of its function in this file.
static bool runs_once_per_block(Checker *checker, const Token *loop) {
  if (is_guarded(checker->unit, &checker->loops, checker->owner, loop))
    return true;
  if (checker->calls_are_guarded == MAYBE)
    checker->calls_are_guarded = all_calls_are_guarded(checker) ? YES : NO;
  return checker->calls_are_guarded == YES;
}

// A shared variable, or a wrapper of PTX that reads one.
static bool touches_shared_memory(const Unit *unit, const Token *word) {
  const Definition *name = lookup(unit, word);
  const Token *ptx = name && name->parameters ? tokens_find(name->body, "asm __asm__") : NULL;
  return is_shared(name) || (ptx && asm_holds(ptx, ".shared"));
}

static bool is_in_shared_memory(const Unit *unit, const Poll *poll) {
  if (touches_shared_memory(unit, poll->read))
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

// In `if (near) wait in shared memory; else wait in global memory`, the other party is
// in another block.
static bool is_global_fallback(const Unit *unit, const Control *control, const Control *loop) {
  if (control->otherwise && loop->keyword >= control->otherwise)
    FOR_EACH_IN (token, control->body)
      if (touches_shared_memory(unit, token))
        return true;
  return false;
}

static bool tests_block(const Unit *unit, const Control *control) {
  FOR_EACH_IN (token, control->condition) {
    const Definition *name = lookup(unit, token);
    Tokens value = name && name->owner ? last_value(name, token) : (Tokens){token, token + 1};
    if (find_role(value, ROLE(BLOCK_INDEX)) && !find_role(value, ROLE(THREAD_INDEX)))
      return true;
  }
  return false;
}

// Blocks signal each other through places that they index or count by block.
static bool waits_for_blocks(Checker *checker, const Control *loop) {
  const GArray *around = nest_around(&checker->loops, checker->owner, loop->keyword);
  FOR_EACH (const Enclosure, each, around)
    if (is_global_fallback(checker->unit, &each->control, loop) ||
        tests_block(checker->unit, &each->control))
      return true;
  return tests_block(checker->unit, loop);
}

// A kernel that only reads the flag waits for the host, or for another kernel.
static bool may_be_written(const Definition *owner, const Control *loop, const Poll *poll) {
  if (!tokens_find(owner->head, "__global__") ||
      owner->body.end - owner->body.first > LONGEST_KERNEL)
    return true;
  FOR_EACH_IN (token, owner->body)
    if (token->kind == TOKEN_WORD && !tokens_hold(loop->header, token) &&
        !tokens_hold(poll->place, token) && tokens_find(poll->place, token->text) &&
        (is_assigned(token) || (token->parent && token_is(token->parent, "(") &&
                                !token_in(token->parent - 1, "( if while && ||"))))
      return true;
  return false;
}

// `lane == 0`, for a `lane` that is a thread's index % 32 or & 31.
static bool picks_first_lane(const Unit *unit, Tokens test) {
  const Token *first = test.first + token_is(test.first, "!");
  bool is_negated = first > test.first;
  if (test.end - first < (is_negated ? 1 : 3) || (!is_negated && !match(test.end, "== 0 ^")))
    return false;
  Tokens lane = traced_value(unit, (Tokens){first, is_negated ? test.end : test.end - 2});
  const Token *sign = operand_end(lane.first);
  gint64 width = 32;
  if (sign >= lane.end ||
      !(shows_warp_width(sign + 1) || lookup_value(unit, (Tokens){sign + 1, lane.end}, &width)))
    return false;
  return token_is(sign, "%") ? width == 32 : token_is(sign, "&") && width == 31;
}

// Where a wavefront is one warp, one lane of each warp may spin.
static bool spins_alone(Checker *checker, const Token *loop) {
  if (gpus_may_have_64_lanes(checker->unit->settings->architectures))
    return false;
  const GArray *around = nest_around(&checker->loops, checker->owner, loop);
  FOR_EACH (const Enclosure, each, around)
    if (token_is(each->control.keyword, "if") && tokens_hold(each->control.body, loop) &&
        picks_first_lane(checker->unit, each->control.condition))
      return true;
  return false;
}

static void check_loop(Checker *checker, Changes *changes, const Control *loop) {
  Poll poll;
  if (!poll_in(checker->unit, loop, &poll) || spins_alone(checker, loop->keyword))
    return;
  bool shared = is_in_shared_memory(checker->unit, &poll);
  if ((poll.takes_lock || !shared) && runs_once_per_block(checker, loop->keyword))
    return;
  Range range = range_of(loop->keyword, loop->keyword);
  if (poll.takes_lock)
    report(changes, range, SEVERITY_WARNING, "spin-lock",
           "Update with an atomic function instead, or let one thread of each block take the "
           "lock. " LANES_ADVICE,
           "this lock can hang on AMD: its holder may share a wavefront with a thread that spins");
  else if (shared ||
           (may_be_written(checker->owner, loop, &poll) && !waits_for_blocks(checker, loop)))
    report(
        changes, range, SEVERITY_WARNING, "spin-wait",
        "Hand over at a __syncthreads(), or keep the two parties 64 threads apart. " LANES_ADVICE,
        "this wait can hang on AMD if the thread that ends it is in the same wavefront");
}

// Only `for (;;)` and `for (; test;)`: a loop with a step ends by itself.
static bool may_spin(const Control *loop) {
  return is_loop(loop) && (!token_is(loop->keyword, "for") || token_is(loop->header.end - 1, ";"));
}

void rule_spin_lock(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  Checker checker = {.unit = unit, .words = {.source = unit->source}};
  FOR_EACH_TOKEN (token, unit->source) {
    Control loop;
    if (token->kind != TOKEN_WORD || !token_in(token, "while do for") ||
        !reaches_amd_gpu(unit, token) || !control_at(token, &loop) || !may_spin(&loop))
      continue;
    const Definition *owner = lookup_owner(token);
    if (owner != checker.owner) {
      checker.owner = owner;
      checker.on_device = may_run_on_device(unit, owner);
      checker.calls_are_guarded = MAYBE;
    }
    if (checker.on_device)
      check_loop(&checker, changes, &loop);
  }
  occurrences_clear(&checker.words);
  nest_clear(&checker.loops);
  nest_clear(&checker.calls);
}
