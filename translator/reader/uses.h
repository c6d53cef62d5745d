// Matches tokens to rows by spelling and position. bindings.c then says whose each name is.
#pragma once

#include "reader/unit.h"

// A GArray of Use, all bound to the toolkit.
GArray *uses_find(const Unit *unit);
