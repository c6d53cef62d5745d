// Whether an expression's value differs between the threads of a block. It is traced back from
// threadIdx through assignments, macros and what functions return. Parameters count as uniform.
#pragma once

#include "rules/hazards/operands.h"
#include "rules/shared/has_role.h"

typedef enum { VARIES_NOT, VARIES_BY_WARP, VARIES_BY_LANE } Variation;

typedef struct {
  const Unit *unit;
  GHashTable *known; // from an assigned expression's first token to its Variation
  int depth;
} Threads;

void threads_clear(Threads *threads);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Threads, threads_clear)

Variation variation_of(Threads *threads, Tokens expression);

// Whether the function runs on the GPU. A macro may.
bool may_run_on_device(const Unit *unit, const Definition *owner);

// The end of the advice on a hazard of the hardware's.
#define ALL_GPUS "It concerns every AMD GPU and ROCm release."

// The end of the advice on what clang deletes and nvcc keeps.
#define LENIENT_BUILDS                                                                             \
  "It concerns every GPU and ROCm release, unless the build has the flags of 'cuport cflags "      \
  "--hip'."

// Whether the word is a host function of the runtime API that does more than name an error.
bool is_runtime_call(const Token *token);

// Whether the tables give the word another meaning under `--warp native`.
bool shows_warp_width(const Token *token);

// Whether the word is a cooperative group of a whole block or grid, or the call that gives one.
bool is_block_group(const Unit *unit, const Token *word);

// The `block` of `block.sync()`, or the `this_thread_block` of `this_thread_block().sync()`; or
// NULL.
const Token *object_of(const Token *member);

// Whether the word contains one of the blank-separated parts, in any case. That may raise a
// warning, and must never silence one.
bool name_suggests(const Token *word, const char *parts);

static inline bool is_shared(const Definition *variable) {
  return variable && tokens_find(variable->head, "__shared__");
}
