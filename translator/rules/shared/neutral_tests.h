// The neutral target's part of porting conditionals. A macro cannot stand for the presence of
// another that a later header may define, so such a test asks for both vendors' names.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// `hip` is the name whose presence means the same on AMD.
void neutral_presence_test(const Unit *unit, Changes *changes, const Use *use, const char *hip);

// `open` starts the operand of a __has_include; `hip` is HIP's, with its brackets.
void neutral_has_include(Changes *changes, const Token *open, const char *hip);

// A macro that configures the toolkit's headers, such as CUB_STDERR, is set under both names.
// Returns whether the use is the name in such a #define or #undef.
bool neutral_setting(const Unit *unit, Changes *changes, const Use *use);
