// Builds a plan's index, with one look at the bytes of each source. A file of any name that a
// source includes, such as `lanes.def`, becomes a source too.
#pragma once

#include "files/plan.h"

// `ignored` is the set of the paths that git ignores.
void plan_index(Plan *plan, GHashTable *ignored);
