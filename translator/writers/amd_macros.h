// What the shim and the neutral header share: the macro that gives one CUDA name its meaning on
// AMD. It serves every form of the name, so it is the same whichever files are read.
#pragma once

#include "base/settings.h"
#include "tables/table.h"

// The lines that define `name`, without their line ends. Where the macro stands for several rows,
// the headers that those need are added to the set `needs`.
GPtrArray *amd_macro(const Table *table, const Settings *settings, const Row *row, const char *name,
                     GHashTable *needs);

// Adds each of the comma-separated headers, which may be NULL, to a set.
void add_headers(GHashTable *set, const char *headers);
