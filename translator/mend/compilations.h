// The translation units: which drafts are compiled, with which flags, and the latest verdict.
#pragma once

#include "mend/errors.h"
#include "mend/mend.h"

typedef enum { OPTIONAL_ON, OPTIONAL_OFF, OPTIONAL_ON_AGAIN } OptionalMacros;

typedef struct {
  Draft *draft;
  const char *language; // "hip", "c++" or "c"
  GPtrArray *dialect;   // the flags that HIP's headers may depend on, such as the standard
  GPtrArray *own_flags; // the others
  GPtrArray *optional;  // the macros among both that only the build's defaults turn on
  OptionalMacros optional_state;
  char *missed;      // the error for a missing header that turned them off, or NULL
  bool is_separable; // so that device code may call what another source defines
  bool is_stale;     // a draft that it reads has changed since the verdict
  GPtrArray *read;   // the Drafts that the compiler opened, its own among them
  GPtrArray *errors; // of Error
  char *failure;     // why the compiler gave no verdict, or NULL
} Compilation;

GPtrArray *compilations_choose(const Drafts *drafts, const Job *job, const MendRequest *request);

// Adds `dialect` or `own_flags` to a command.
void compilation_add_flags(const Compilation *compilation, const GPtrArray *flags,
                           GPtrArray *command);

// A default may turn on code for a library whose folder only the build knows. So if a header is
// missing the optional macros go off, and on again if that does not help. One source tries that for
// all that miss the same header. Returns whether any has become stale.
bool compilations_switch_optional_macros(const GPtrArray *compilations);

// Whether the compiler read it to its end.
bool compilation_is_judged(const Compilation *compilation);
