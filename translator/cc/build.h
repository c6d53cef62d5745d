// One run of `cuport cc`, and what each of its steps needs.
#pragma once

#include "nvcc/nvcc_line.h"

typedef struct {
  const NvccLine *line;
  const GPtrArray *compiler;
  const GPtrArray *overlay_flags;
  const char *runtime_folder;
} Build;

// The first words of a command for the compiler.
GPtrArray *build_command(const Build *build, bool with_gpus);

// Prints or runs the command, or both, as the line asks. Returns its exit status.
int build_run(const Build *build, const GPtrArray *command);

// The path of an output that -o does not name.
char *build_output(const Build *build, const char *name);
