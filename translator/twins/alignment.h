// Finds the shortest way from one sequence of numbers to another.
#pragma once

#include "edits/delta.h"

// A stretch in which the sequences differ, as indexes. One side may be empty.
typedef struct {
  Range side[SIDES];
} Gap;

// The gaps in order, as a GArray. Both sequences are GArrays of guint.
GArray *align(const GArray *old, const GArray *new);
