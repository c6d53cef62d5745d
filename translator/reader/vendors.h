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
  bool for_editors;  // as under `#ifdef __INTELLISENSE__`. It counts as nvidia_only too
  bool without_cuda; // it serves builds that lack the toolkit, or this much of it
} BranchUse;

// The macro by which a ported file has its translation unit see an older GPU.
#define PRESENTED_ARCHITECTURE "CUPORT_PRESENTED_ARCH"

// The number that an earlier port gave it in this file, or 0.
int defined_architecture(const Source *source);

// What the file alone does not tell. Each may be zero.
typedef struct {
  const bool *kept;          // by branch: the conditions to leave as written besides
  int architecture;          // what ported tests of __CUDA_ARCH__ see, if not a current GPU
  GHashTable *switches;      // those that the tree's own HIP build sets
  GHashTable *nvidia_macros; // those that this build never defines
  bool sets_switches;        // whichever switches for AMD the file tests are on
  bool is_hand_ported;       // all its conditions stay as written
  bool is_amd_only;          // no NVIDIA build includes it
} Assumptions;

// One for each of the source's branches.
BranchUse *vendors_decide(const Source *source, const Settings *settings, Assumptions given);

// The branch's own condition, as written, in one build. `architecture` may be 0.
Truth vendors_condition(const Branch *branch, Build build, int architecture);

// Whether no build takes the branch unless the macro is defined.
bool vendors_needs_macro(const Branch *branch, const char *name);

// Whether a condition in the branch's chain names a macro that has the attribute.
bool chain_tests(const Branch *branch, Attribute attribute);

// Whether a list of -D or -U, which may be NULL, has the macro.
bool flags_name(char *const *macros, const char *name);
