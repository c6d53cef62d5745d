// Mends a recipe's nvcc command where hipcc treats its input files otherwise.
#pragma once

#include "build_files/make_flow.h"

// `words` are those after the compiler's name.
void adapt_to_inputs(Porter *porter, const Flow *flow, const Statement *statement,
                     const GArray *words);
