// Precompiles what translation units start with. clang's and HIP's headers take over a second to
// parse, for each pass, which is most of the time that a usual source takes.
#pragma once

#include "mend/runs.h"

typedef struct {
  Run *run;
  const Compilation *compilation;
  const GPtrArray *dialect; // the compiler, with the flags of the run that the headers depend on
} PreambleRequest;

// Gives each run a precompiled header. `requests` holds PreambleRequests.
// The result owns the Runs that made the headers.
GPtrArray *preambles_provide(const Judge *judge, const GArray *requests, GError **error);
