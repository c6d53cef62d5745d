// SPDX-License-Identifier: MIT
// pow(float, int) on the device. C++ and CUDA compute it in double; clang's header keeps to float,
// which overflows sooner and changes the type of the expression around it.
#ifndef CUPORT_POWER_H
#define CUPORT_POWER_H

#include "qualifiers.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
#pragma push_macro("pow")
#undef pow

// A float's square is exact in double, so each short product here rounds only once.
CUPORT_DEVICE double pow(float base, int exponent) CUPORT_PREFERRED {
  const double wide = base, square = wide * wide;
  if (__builtin_constant_p(exponent)) {
    switch (exponent) {
    case -2:
      return 1 / square;
    case -1:
      return 1 / wide;
    case 1:
      return wide;
    case 2:
      return square;
    case 3:
      return square * wide;
    case 4:
      return square * square;
    default:
      break;
    }
  }
  return ::pow(wide, exponent);
}

namespace std {
using ::pow;
}

#pragma pop_macro("pow")
}
#endif

#endif
