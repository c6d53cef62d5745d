// The `if=` of a hazard row: criteria that a use of the name must all meet, such as
// `$5=CUDA_R_8I,$15=CUDA_R_32F`. docs/mappings.md gives the meanings.
#pragma once

#include "tables/row.h"

// Each with its spelling, and whether an argument such as `$2` stands before it.
#define CRITERIA(X)                                                                                \
  X(HOLDS, "=", true)                                                                              \
  X(ABOVE, ">", true)                                                                              \
  X(NO_MULTIPLE, "%", true)                                                                        \
  X(VARIABLE, ":variable", true)                                                                   \
  X(REUSED, ":reused", true)                                                                       \
  X(LAUNCHED, ":launched", true)                                                                   \
  X(CALLS_RUNTIME, ":calls-runtime", true)                                                         \
  X(UNEQUAL, ":unequal", true)                                                                     \
  X(IN_FILE, "file=", false)                                                                       \
  X(IN_FUNCTION, "function=", false)                                                               \
  X(COMPARED, "compared", false)                                                                   \
  X(LATER_AXIS, "later-axis", false)                                                               \
  X(PRINTED, "printed", false)                                                                     \
  X(ON_DEVICE, "on-device", false)                                                                 \
  X(GOES_ON, "goes-on", false)

#define AS_CRITERION(name, spelling, has_argument) CRITERION_##name,
typedef enum { CRITERIA(AS_CRITERION) CRITERION_COUNT } CriterionKind;

typedef struct {
  CriterionKind kind;
  bool negated;
  guint argument;  // from 1; 0 is the value that is assigned to the name, or cast to it
  gint64 number;   // after > or %
  char names[256]; // after =, separated by blanks
} Criterion;

// Reads the criterion that `*rest` starts with, and moves past it and its comma.
bool criterion_next(const char **rest, Criterion *criterion);

// Fails, with the row's file and line, if its `if=` cannot be read.
bool criteria_check(const Row *row, GError **error);
