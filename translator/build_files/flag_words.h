// Rewrites nvcc's flags, the toolkit's paths and its libraries among the words of a statement.
#pragma once

#include "build_files/porter.h"
#include "nvcc/flags.h"

// Standards that ROCm's libraries refuse, and the flags that must not reach device code.
#define OLD_STANDARD "^--?std=(?:c|gnu)\\+\\+(?:98|03|0x|11|1y|14)$"
#define HOST_ONLY_FLAG "^-(?:O[0g]|Ofast|ffast-math|(?:march|mtune|fsanitize)=.*)$"
#define OPENMP_REASON                                                                              \
  "The HIP compiler's OpenMP code needs LLVM's runtime, which also serves GCC's."
#define COMMAS_REASON "nvcc would split these flags at the commas."
#define FILTER_REASON                                                                              \
  "A computed standard is raised to C++17, and the host's tuning is kept from device code."

// Whether one of the words, which are Ranges, is a flag that only nvcc has.
bool words_show_nvcc(const Porter *porter, const GArray *words);

// -lib, -dlink or -odir, for which the HIP compiler has no flag.
bool is_step(Flag flag);

// WARNINGS = -Wall,-Wextra, for -Xcompiler $(WARNINGS). Returns whether the range has such a comma.
bool split_host_list(Porter *porter, Range range, const char *separator);

// Unless the words are `for_nvcc`, only paths, libraries and the toolkit's macros are touched.
// An empty one stands for other text, across which a flag takes no value.
void port_words(Porter *porter, const GArray *words, bool for_nvcc);
