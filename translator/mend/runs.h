// One run of the compiler, whose products go into the cache.
#pragma once

#include "mend/judge.h"
#include "mend/pool.h"

typedef struct Run {
  Process process;            // first, so that a list of Runs is one of Processes
  char *entry;                // in the cache
  char *made;                 // the path, less a suffix, of what it writes in the scratch folder
  GPtrArray *inputs;          // the paths that it read; NULL until it is known to have run
  const struct Run *preamble; // the run that precompiled its first headers, or NULL
} Run;

// Takes the command. `contents` tell apart what the command names alike, and may be NULL. If the
// cache has the entry, `inputs` is set and nothing needs to run.
Run *run_new(const Judge *judge, GPtrArray *command, const GPtrArray *contents);
void run_free(void *data);

// Adds the flags that make it write its log, its diagnostics and the list of its headers.
void run_prepare(Run *run);

// Sets `inputs` once it has ended. Returns whether the compiler got as far as reading `source`.
bool run_collect_inputs(Run *run, const char *source);

// The text of the file `base` + suffix; "" if there is none.
char *run_product(const char *base, const char *suffix);
