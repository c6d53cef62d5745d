// Keeps a compiler's line numbers those of the CUDA source, where a port adds or drops lines.
#pragma once

#include "edits/result.h"

// Adds #line edits to the finished port of `source`. With a `name`, the first line gives that too.
void line_directives_add(Result *result, const Source *source, const char *name);
