// Which builds take each conditional branch, once the file is ported.
//
// A conditional that tests only CUDA's macros is ported, so AMD takes the branch that NVIDIA
// took. One that the authors already split by vendor stays as written.
#pragma once

#include "base/settings.h"
#include "reader/condition.h"

typedef enum {
  BUILD_NVIDIA_HOST,
  BUILD_NVIDIA_DEVICE,
  BUILD_AMD_HOST,
  BUILD_AMD_DEVICE,
  BUILD_CPU,
  BUILD_COUNT
} Build;

typedef struct {
  Truth taken[BUILD_COUNT]; // counting the branches around it and before it
  bool as_written;          // its condition is not ported
  bool nvidia_only;         // off on AMD because of the split: nothing in it is edited or reported
  bool amd_only;
  bool optional;     // it is for AMD alone, under a switch that the build may leave off
  bool dead;         // no GPU build takes it, as under `#if 0`
  bool without_cuda; // it serves builds that lack the toolkit, or this much of it
} BranchUse;

// One for each of the source's branches. `kept` is NULL, or says by branch which conditions to
// leave as written besides.
BranchUse *vendors_decide(const Source *source, const Settings *settings, const bool *kept);

// The branch's own condition in AMD's device pass if it is left as written.
Truth vendors_as_written_on_amd(const Branch *branch);

// Whether a condition in the branch's chain names a macro that has the attribute.
bool chain_tests(const Branch *branch, Attribute attribute);
