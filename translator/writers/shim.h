// A shim: one header that gives the CUDA names in use their meaning on AMD, so that the sources
// stay as they are.
#pragma once

#include "port/job.h"
#include "writers/console.h"

typedef struct {
  const char *output; // the header's path; NULL for stdout
  bool forwards;      // also write, beside it, a header for each of CUDA's that is included
  bool checks;        // write nothing; the exit status is 1 if anything would change
  bool forces;        // replace files of cuport's that were edited by hand
  bool quiet;         // print no findings
  bool switches;      // also give the build files a switch that builds with the shim for AMD
  bool amd_only;      // the forwarding headers pick AMD's platform, with no flag for it
} ShimRequest;

// Only a forwarding header includes one, and only if the real header is not found.
static inline bool is_sdk_stand_in(const char *header) {
  return g_str_has_prefix(header, "cuport/sdk/");
}

// Reads the job's files, and writes the header with the runtime's parts that it includes. The job
// needs no handlers, and its settings no target. Trouble goes to the console.
void write_shim(const Job *job, ShimRequest request, Console *console);

// The text of a shim for a set of rows. `parts` holds those that the files need, and gains the
// others that the shim includes.
char *shim_text(const Table *table, const Settings *settings, GHashTable *rows, GHashTable *parts);
