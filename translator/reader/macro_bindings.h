// Binds a use to the project's macros and stand-ins, which need no parse: position decides.
#pragma once

#include "reader/unit.h"

// `declarations` holds each Declaration of the use's name. Returns whether the use is settled.
bool bind_to_macros(const Unit *unit, const GPtrArray *declarations, Use *use);
