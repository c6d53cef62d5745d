// A type as ported code may write it again.
#pragma once

#include "reader/unit.h"

// `type` is its last word before any template arguments, in any of the unit's files. It lasts as
// long as the program.
const char *spell_type(const Unit *unit, const Token *type);
