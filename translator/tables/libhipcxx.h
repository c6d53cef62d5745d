// libhipcxx is AMD's port of libcu++. Where it is installed, it has parts that the runtime lacks.
#pragma once

#include "tables/row.h"

// The text of a table that keeps those parts as they are; NULL if libhipcxx is not installed.
char *libhipcxx_table(const GArray *built_in_rows);
