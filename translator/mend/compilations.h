// The translation units: which drafts are compiled, with which flags, and the latest verdict.
#pragma once

#include "mend/errors.h"
#include "mend/mend.h"

typedef struct {
  Draft *draft;
  const char *language; // "hip" or "c"
  GPtrArray *dialect;   // the flags that HIP's headers may depend on, such as the standard
  GPtrArray *own_flags; // the others
  bool is_separable;    // so that device code may call what another source defines
  bool is_stale;        // a draft that it reads has changed since the verdict
  GPtrArray *read;      // the Drafts that the compiler opened, its own among them
  GPtrArray *errors;    // of Error
  char *failure;        // why the compiler gave no verdict, or NULL
} Compilation;

GPtrArray *compilations_choose(const Drafts *drafts, const Job *job, const MendRequest *request);

// Whether the compiler read it to its end.
bool compilation_is_judged(const Compilation *compilation);
