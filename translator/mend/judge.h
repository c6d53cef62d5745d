// Has the compiler read translation units, for the host and for each GPU, with the drafts in place
// of the sources.
#pragma once

#include "mend/cache.h"
#include "mend/compilations.h"
#include "mend/toolchain.h"

typedef struct {
  const Toolchain *toolchain;
  Drafts *drafts;
  Cache *cache;
  const char *scratch;
  int workers;
  bool quiet;
} Judge;

// Gives each stale Compilation a new verdict. Fails if the compiler cannot compile HIP at all.
bool judge_all(const Judge *judge, const GPtrArray *compilations, GError **error);
