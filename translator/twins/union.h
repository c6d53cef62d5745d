// Writes the merged files of a comparison's equal twins, with the headers that they need.
#pragma once

#include "twins/comparison.h"

typedef struct {
  const char *output;
  bool force, deletes;
} UnionRequest;

// By now the job's target is neutral, and the renames are taken out of its settings.
// Returns how many files are merged.
guint write_union(const Comparison *comparison, const Renames *renames, UnionRequest request,
                  Console *console);
