// SPDX-License-Identifier: MIT
// curand() gives all 64 bits of a 64-bit Sobol generator, and hiprand() only the low half. These
// overloads win over hipRAND's template.
#ifndef CUPORT_RAND_SOBOL64_H
#define CUPORT_RAND_SOBOL64_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#if __has_include(<hiprand/hiprand_kernel.h>)
extern "C++" {
#include <hiprand/hiprand_kernel.h>

CUPORT_DEVICE unsigned long long hiprand(hiprandStateSobol64_t *state) {
  return hiprand_long_long(state);
}

CUPORT_DEVICE unsigned long long hiprand(hiprandStateScrambledSobol64_t *state) {
  return hiprand_long_long(state);
}
}
#endif
#endif

#endif
