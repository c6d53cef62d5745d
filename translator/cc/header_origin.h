// Whose header a compiler reads, which decides whether it is ported.
#pragma once

#include "tables/table.h"

typedef enum {
  ORIGIN_PROJECT,
  ORIGIN_SYSTEM,    // an installed library's, libc's among them
  ORIGIN_TOOLCHAIN, // the compiler's, ROCm's or cuport's
} HeaderOrigin;

// The paths are absolute.
HeaderOrigin header_origin(const char *path);

// Whether it lies in a real CUDA toolkit, and is one of that toolkit's.
bool is_nvidia_header(const Table *table, const char *path);

// Whether an installed library's header is written for CUDA, and not for HIP too. Many only mark
// functions __device__ where they see nvcc; those count if `counts_qualifiers`.
bool system_header_needs_port(const char *path, bool counts_qualifiers);
