// The compile of one source of an nvcc command line. It is run again where that helps: after a
// header was missed, without a flag of GCC's, with mends, or under the standard that was asked for.
#pragma once

#include "cc/build.h"

// Without an output, the text goes to stdout. Returns the exit status.
int compile_source(const Build *build, const char *source, const char *output);
