// Runs compilers side by side, each under limits of time and memory, with a progress line.
#pragma once

#include "base/common.h"

// One large kernel can take minutes.
enum { LIMIT_COMPILER_MEGABYTES = 8 * LIMIT_FILE_MEGABYTES, LIMIT_COMPILER_SECONDS = 1200 };

typedef struct {
  GPtrArray *command;
  char *log;  // the file that takes what it prints
  int status; // as waitpid gives it
  bool timed_out;
} Process;

// `activity` names them in the progress line; NULL for no line.
bool pool_run(const GPtrArray *processes, int at_once, const char *activity, GError **error);
