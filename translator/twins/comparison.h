// What `compare` and `unify` share: two trees, their pairs of files, and what porting the CUDA
// side leaves unexplained.
#pragma once

#include "edits/unified.h"
#include "files/revision.h"
#include "options/options.h"
#include "review/report.h"
#include "twins/equivalents.h"

typedef struct {
  char *operand;
  Revision revision;
  const Plan *plan;
} Half;

typedef struct {
  char **ignored, **same, *colour; // the options; each may be NULL
  Reading reading;
  bool coloured;
  Half halves[SIDES]; // CUDA's, then HIP's
  Plan *hip_plan;
  Job job;
  GHashTable *pairs; // from pair_sources
  GHashTable *equal; // the Items, of both sides, that compare equal
} Comparison;

// clang-format off
#define COMPARISON_OPTIONS(comparison, ignorable)                                                  \
  {"ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(comparison).ignored,                               \
   "Count no differences in these", ignorable},                                                    \
  {"ignore-include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(comparison).reading.ignored_includes,    \
   "Count no differences in includes of these headers", "GLOB"},                                   \
  {"same", 0, 0, G_OPTION_ARG_STRING_ARRAY, &(comparison).same,                                    \
   "Count two spellings as one", "PATTERN=FORM"},                                                  \
  COLOUR_OPTION(&(comparison).colour)
// clang-format on

// Finds and pairs the files of the two operands. It prints its own errors.
bool comparison_start(Comparison *comparison, Options *options);

// Fills the report, and writes it.
ExitStatus comparison_run(Comparison *comparison, Report *report);

void comparison_clear(Comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Comparison, comparison_clear)
