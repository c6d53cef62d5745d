// Gathers a compiler's errors from many compiles, each once, at a line of the user's own.
#pragma once

#include "base/common.h"

typedef struct {
  char *path; // real
  guint line;
  char *message;
  char *cause; // the message less the names and numbers in it
} CompileError;

void compile_error_clear(void *error);

// Adds those of the log's errors that `errors` lacks. `own` is the set of the user's files. An
// error elsewhere is put at the first line of these that its notes name, or else at `source`.
void compile_errors_read(GArray *errors, const char *log, GHashTable *own, const char *source);
