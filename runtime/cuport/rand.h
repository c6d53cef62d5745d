// SPDX-License-Identifier: MIT
// cuRAND's scramble constants, which hipRAND hands out as const. It also comes before that
// library's header, for C: there the header names a __half that HIP has only in C++.
#ifndef CUPORT_RAND_H
#define CUPORT_RAND_H

#include "library.h"

#ifdef CUPORT_HIP_LIBRARIES
#if __has_include(<hiprand/hiprand.h>)
#if defined(CUPORT_AMD) && !defined(__cplusplus)
typedef struct __half {
  unsigned short bits;
} __half;
#endif
#include <hiprand/hiprand.h>

static inline hiprandStatus_t cuportrandGetScrambleConstants32(unsigned **constants) {
  return hiprandGetScrambleConstants32((const unsigned **)constants);
}

static inline hiprandStatus_t cuportrandGetScrambleConstants64(unsigned long long **constants) {
  return hiprandGetScrambleConstants64((const unsigned long long **)constants);
}
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportrandGetScrambleConstants32 curandGetScrambleConstants32
#define cuportrandGetScrambleConstants64 curandGetScrambleConstants64
#endif

#endif
