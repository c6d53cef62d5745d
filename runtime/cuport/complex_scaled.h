// SPDX-License-Identifier: MIT
// cuComplex's magnitude and quotient. HIP's square their operands, so they overflow from about 2e19
// in float and give zero or NaN for small numbers. These scale first, as CUDA's do.
#ifndef CUPORT_COMPLEX_SCALED_H
#define CUPORT_COMPLEX_SCALED_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#include <hip/hip_complex.h>
#include <math.h>

// Smith's method: divide through by the larger part of the divisor.
#define CUPORT_COMPLEX_SCALED(suffix, Complex, Real)                                               \
  static CUPORT_HOST_DEVICE Real cuportCabs##suffix(Complex value) {                               \
    return hypot##suffix(value.x, value.y);                                                        \
  }                                                                                                \
  static CUPORT_HOST_DEVICE Complex cuportCdiv##suffix(Complex dividend, Complex divisor) {        \
    const int is_flat = fabs##suffix(divisor.x) >= fabs##suffix(divisor.y);                        \
    const Real real = is_flat ? 1 : divisor.x / divisor.y;                                         \
    const Real imaginary = is_flat ? divisor.y / divisor.x : 1;                                    \
    const Real scale = divisor.x * real + divisor.y * imaginary;                                   \
    return make_##Complex((dividend.x * real + dividend.y * imaginary) / scale,                    \
                          (dividend.y * real - dividend.x * imaginary) / scale);                   \
  }
CUPORT_COMPLEX_SCALED(f, hipFloatComplex, float)
CUPORT_COMPLEX_SCALED(, hipDoubleComplex, double)
#undef CUPORT_COMPLEX_SCALED

#elif defined(CUPORT_NVIDIA)
#include <cuComplex.h>
#define cuportCabsf cuCabsf
#define cuportCabs cuCabs
#define cuportCdivf cuCdivf
#define cuportCdiv cuCdiv
#endif

#endif
