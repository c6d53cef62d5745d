// A test of the architecture or of the toolkit's version often guards NVIDIA-only code, with
// a portable branch beside it for older GPUs. Where the guarded code cannot be ported, the test is
// left as written, so that AMD takes the portable branch, and the file is ported again.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

typedef struct Fallbacks Fallbacks;

Fallbacks *fallbacks_new(const Source *source);
void fallbacks_free(Fallbacks *fallbacks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fallbacks, fallbacks_free)

// For unit_read.
const bool *fallbacks_kept(const Fallbacks *fallbacks);

// Looks at the errors found. Returns whether another condition is now left as written.
bool fallbacks_choose(Fallbacks *fallbacks, const Unit *unit, const Changes *changes);

void fallbacks_report(const Fallbacks *fallbacks, Changes *changes);
