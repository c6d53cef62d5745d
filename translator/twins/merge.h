// Makes one source of two equal twins. It starts from the neutral port of the CUDA one, and
// picks by vendor wherever the project's own names or headers differ between the two.
#pragma once

#include "edits/delta.h"
#include "reader/project.h"
#include "twins/words.h"

#define TWINS_PART "cuport/twins.h"

typedef struct {
  const Reading *reading;
  const Renames *renames;
  const File *files[SIDES]; // the neutral port, in the CUDA twin's folder; and the HIP twin
  const char *folder;       // where the merged file goes
  const char *runtime;      // the way from there to the folder that holds cuport/
  GHashTable *merged;       // from a CUDA header's path to that of the merged file to include
  bool has_neutral_names;
} Merge;

// Sets `picks` if the text includes TWINS_PART.
GBytes *merge_twins(const Merge *merge, bool *picks, GError **error);
