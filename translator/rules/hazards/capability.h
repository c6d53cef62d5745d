// On AMD the compute capability is the gfx family, 9 or more. That does no harm where it is only
// set, printed, or tested for being Pascal or older, since AMD GPUs have what those tests ask for.
#pragma once

#include "reader/unit.h"
#include "rules/shared/occurrences.h"

// For a use of the `major` field, or of the call or attribute that asks for it.
bool capability_is_harmless(const Unit *unit, Occurrences *words, const Use *use);
