// What a finding is worth depends on the conditionals around it.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

// Drops the findings in code that the user's flags turn off, makes warnings of the errors in code
// that no AMD build is known to compile, and gives the others the switch that they stand under.
void weigh_by_conditions(const Unit *unit, Changes *changes);
