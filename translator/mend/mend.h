// Lets the HIP compiler judge a port, and mends what it refuses.
//
// The files are ported in memory (drafts.h), and the user's own compiler reads those texts in place
// of the sources (judge.h). A table leads from its errors to mends (kinds/), each of which is on
// trial until the compiler has taken it (trials.h). What is left becomes findings (leftovers.h).
// Mends are edits of the CUDA source like the port's own, so any later job can add them.
#pragma once

#include "port/job.h"

typedef struct {
  // The compiler and a build's own flags, without a source, an output or a GPU. If NULL, the
  // compiler is looked for, and the flags come from the settings and the tree's build files.
  const GPtrArray *command;
  const GPtrArray *sources; // the paths to compile as HIP; NULL for the plan's translation units
  char *const *named;       // paths that are compiled even if they are headers; may be NULL
  char *const *excludes;    // may be NULL
  bool quiet;               // print no progress and no summary
} MendRequest;

// The result is for Job.amendments. Fails if there is no compiler that can compile HIP.
Amendments *mend(const Job *job, const MendRequest *request, GError **error);

// A mark in the cache that the source needed mends, so that its next compile need not fail first.
void mend_remember(const char *source);
bool mend_is_remembered(const char *source);
