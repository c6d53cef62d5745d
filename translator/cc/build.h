// One run of `cuport cc`, and what each of its steps needs.
#pragma once

#include "cc/ported.h"
#include "nvcc/nvcc_line.h"

typedef struct {
  const NvccLine *line;
  const GPtrArray *compiler;
  GPtrArray *flags; // for compiles
  Ported *ported;   // NULL if there is no source
  const char *scratch;
} Build;

// The first words of a command for the compiler.
GPtrArray *build_command(const Build *build, bool with_gpus);

// Prints the command if the line asks for that. Returns whether it is to be run.
bool build_announce(const Build *build, const GPtrArray *command);

// Prints or runs the command, or both. Returns its exit status.
int build_run(const Build *build, const GPtrArray *command);

// The path of an output that -o does not name.
char *build_output(const Build *build, const char *name);

// The same for a source's object.
char *build_object(const Build *build, const char *source);

char *path_with_suffix(const char *path, const char *suffix);
