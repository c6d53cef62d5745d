// Mends a recipe's nvcc command where hipcc treats its input files otherwise.
#pragma once

#include "build_files/make_flow.h"

// `words` are those after the compiler's name. Returns whether it compiles C.
bool adapt_to_inputs(Porter *porter, Flow flow, const Statement *statement, const GArray *words);

// Whether the command compiles both C and CUDA or C++.
bool mixes_languages(const Porter *porter, Flow flow, const Statement *statement,
                     const GArray *words);

// Whether a compiler's command, given the words after its name, reads a source.
bool compiles_sources(const Porter *porter, const Statement *statement, const GArray *words);
