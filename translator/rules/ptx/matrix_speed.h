// The warning for a matrix product that runs without AMD's matrix units.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// Warns, once in a run, if the product's type or a GPU from --arch keeps it off the units.
// Returns whether it did.
bool report_matrix_speed(const Unit *unit, Changes *changes, const Token *product,
                         bool has_slow_type);
