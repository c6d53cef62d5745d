// A test of the architecture or of the toolkit's version often guards NVIDIA-only code, with
// a portable branch beside it for older GPUs. Where the guarded code cannot be ported, AMD is led
// to the portable branch, and the file is ported again.
//
// Tests of the architecture belong together, so all those of a translation unit then see the same
// older GPU: the file defines CUPORT_PRESENTED_ARCH above its includes, and the first definition
// counts.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

typedef struct {
  const Source *source;
  Detour detour;
  char **causes; // by branch: the error that turned it off; NULL while none is
} Fallbacks;

void fallbacks_clear(Fallbacks *fallbacks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fallbacks, fallbacks_clear)

// Looks at the errors found. Returns whether AMD is now led past another branch.
bool fallbacks_choose(Fallbacks *fallbacks, const Unit *unit, const Changes *changes);

// Whether the file has a conditional whose outcome depends on the architecture's number.
bool tests_architecture(const Source *source);

// Whether it also has something under a conditional that may not be portable.
bool may_fall_back(const Source *source);

// Reports the branches, and defines the architecture if a test of the unit needs it.
void fallbacks_finish(const Fallbacks *fallbacks, const Unit *unit, Changes *changes);
