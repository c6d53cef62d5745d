// `cuport shim --switch`: the build files gain a GPU_VENDOR switch, whose AMD side uses the shim.
#pragma once

#include "writers/shim.h"

// The Results of the plan's items, by index; NULL for those that are no build files. The runtime's
// parts that they need are added to `parts`.
GPtrArray *port_build_files_for_shim(const Job *job, const char *shim, GHashTable *parts);

// Tells their findings, and rewrites the files, or with `checks` only says which are behind.
void write_switches(const Job *job, const GPtrArray *results, bool checks, Console *console);
