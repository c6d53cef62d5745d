// The -D and -U flags of a CUDA build, as its ported sources need them.
#pragma once

#include "tables/table.h"

// The flag, with the spellings that the port gives CUDA's names. NULL if it must be left out.
char *macro_flag_port(const char *flag, const Table *table);
