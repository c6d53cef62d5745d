// One run of a compiler. What it prints is held back, since the compile may have to be run again.
#pragma once

#include "base/words.h"

typedef struct {
  int status;
  GBytes *output;
  char *messages;
} Attempt;

// Replaces what `attempt` held.
void attempt_run(Attempt *attempt, const GPtrArray *command, const char *scratch);

// Prints what the compiler did, and returns its exit status.
int attempt_show(const Attempt *attempt);

void attempt_clear(Attempt *attempt);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

// The flag that keeps a compiler's colours on a terminal, or NULL off one.
const char *colour_flag(void);

// Removes what a compiler wrote, if that is a regular file. `path` may be NULL.
void remove_output(const char *path);
