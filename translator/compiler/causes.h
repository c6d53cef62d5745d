// What `cuport check` prints: a compiler's errors, grouped by cause, the commonest first.
#pragma once

#include "compiler/compile_errors.h"

// `names` leads from a real path to the one that the user knows. Returns the number of causes.
guint print_causes(GArray *errors, GHashTable *names);
