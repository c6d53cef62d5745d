// Running other programs, and the scratch folders that they work in.
//
// From the first use of either, a signal that ends cuport first ends every process below it and
// removes the scratch folders.
#pragma once

#include "base/words.h"

#include <sys/types.h>

enum { STATUS_NOT_RUN = 127, STATUS_SIGNAL = 128 };

// Files that take a command's streams. NULL leaves one as it is, and both may be the same.
typedef struct {
  const char *output, *messages;
  const char *scratch; // its $TMPDIR, or NULL. A compiler that is stopped leaves files there
} Streams;

// Returns the process, or 0 after a message if it cannot be started.
pid_t command_start(const GPtrArray *command, Streams streams);

// These wait, and give the exit status as a shell would.
int command_run(const GPtrArray *command);
int command_run_into(const GPtrArray *command, Streams streams);

// The same for a command that decides for itself what a signal means: it is passed on.
int command_run_passing_signals(const GPtrArray *command);

// What a quick command prints, or NULL if it fails.
char *command_output(const GPtrArray *command);

// Becomes the command. It returns only on failure, with the exit status.
int command_become(const GPtrArray *command);

// A new folder under $TMPDIR, and its removal with all that is in it.
char *scratch_new(GError **error);
void scratch_remove(const char *folder);
