// Rewrites nvcc's flags, the toolkit's paths and its libraries among the words of a statement.
#pragma once

#include "build_files/flag_fitting.h"

// Whether one of the words, which are Ranges, is a flag that only nvcc has.
bool words_show_nvcc(const Porter *porter, const GArray *words);

// -lib, -dlink or -odir, for which the HIP compiler has no flag.
bool is_step(Flag flag);

// Unless the words are `for_nvcc`, only paths, libraries and the toolkit's macros are touched.
// An empty one stands for other text, across which a flag takes no value.
void port_words(Porter *porter, const GArray *words, bool for_nvcc);
