// What differs between AMD's GPUs. `chosen` is the list from --arch; where it is NULL, or holds a
// word such as "native", the port may be for any GPU.
#pragma once

#include "base/common.h"

// Whether the GPU's name starts with one of the items, so "gfx9" stands for gfx90a:xnack- too.
bool gpu_is_listed(const char *gpu, const char *list);

// Whether the port may run on one of the listed GPUs. A NULL list means all.
bool gpus_may_include(char *const *chosen, const char *list);

static inline bool gpus_may_have_64_lanes(char *const *chosen) {
  return gpus_may_include(chosen, "gfx6,gfx7,gfx8,gfx9");
}

// The bytes of shared memory that a block has on all of them.
int gpus_shared_bytes(char *const *chosen);
