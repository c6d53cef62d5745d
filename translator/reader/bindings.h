// Decides whether each use means the toolkit's name or one that the project declares.
//
// Most files declare none of the names that they use, and need nothing more. Macros are decided by
// position. For the rest libclang is asked, and what its error recovery drops is bound by scope.
#pragma once

#include "reader/unit.h"

void bindings_decide(Unit *unit);
