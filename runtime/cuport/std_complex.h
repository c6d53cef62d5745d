// SPDX-License-Identifier: MIT
// cuda::std::complex for AMD: clang makes the standard one work in device code.
#ifndef CUPORT_STD_COMPLEX_H
#define CUPORT_STD_COMPLEX_H

#include "std.h"

#ifdef CUPORT_HAS_CUDA_STD
#include <cuda/std/complex>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <complex>

namespace cuda {
namespace std {
using ::std::complex;
}
} // namespace cuda
}
#endif

#endif
