// Reads what clang wrote for --serialize-diagnostics. The format is the same in every release.
#pragma once

#include "base/common.h"

typedef struct {
  char *path; // as the compiler spelt it; NULL if it gave no place
  guint offset, line;
  char *text;
} Message;

typedef struct {
  GArray *messages; // the error, then its notes
  // The compiler's own proposal, if it has exactly one, in the error's file.
  char *fix;
  Range fix_range;
} Diagnostic;

// The errors, as a GArray of Diagnostic. It is empty if the file cannot be read.
GArray *diagnostics_load(const char *path);
