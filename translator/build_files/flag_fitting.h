// What a flag's row cannot say: nvcc gives some flags to the host compiler alone, and that compiler
// now needs more to work with HIP.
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

// Keeps from device code what nvcc keeps from it, and raises the standard, in the HIP words that
// the flag has become. Returns why, or NULL.
const char *fit_to_hip(Porter *porter, Flag flag, GPtrArray *words);

// Adds what a host compiler needs where a build gives it the toolkit's headers or runtime. Returns
// why, or NULL.
const char *add_for_host(Porter *porter, Flag flag, GString *text);

// WARNINGS = -Wall,-Wextra, for -Xcompiler $(WARNINGS). Returns whether the range has such a comma.
bool split_host_list(Porter *porter, Range range, const char *separator);
