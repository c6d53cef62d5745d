// A build's warning flags were chosen for nvcc and GCC. These keep clang from failing it over
// what those let pass.
#pragma once

#include "base/words.h"

// `language` is as for -x.
void add_warning_flags(GPtrArray *command, const char *language);
