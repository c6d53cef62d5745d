// What `cuport cc` does with objects: a link, a device link or an archive, and a run.
#pragma once

#include "cc/build.h"

// What the link gets for a word of nvcc's. clang links the device code of an archive only if that
// is named by its path.
char *link_input(const NvccLine *line, const char *word);

// These return an exit status.
int link_inputs(const Build *build, const GPtrArray *inputs, const char *scratch);
int run_program(const Build *build, const char *program);
