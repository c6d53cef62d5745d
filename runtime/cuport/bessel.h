// SPDX-License-Identifier: MIT
// Bessel functions of the first kind on the device. HIP's jn and jnf run a recurrence upward, which
// loses every digit once the order passes the argument; from there on, these run it downward.
#ifndef CUPORT_BESSEL_H
#define CUPORT_BESSEL_H

#include "detail/arithmetic/stand_in.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace cuport {
namespace stand_in {

__device__ inline double bessel(int order, double value) {
  if (order < 0)
    return __builtin_nan("");
  if (!(__builtin_fabs(value) < order))
    return (::jn)(order, value); // HIP's: the one below is not declared yet.
  const int stable = int(__builtin_fabs(value));
  double result = (::jn)(stable, value), ratio = 0;
  // The ratio of each order's function to the one before has settled long before it is used.
  for (long long step = order + order / 8 + 40ll; step > stable; step--) {
    ratio = value / (2 * double(step) - value * ratio);
    if (step <= order)
      result *= ratio;
  }
  return result;
}

} // namespace stand_in
} // namespace cuport

CUPORT_DEVICE double(jn)(int order, double value) CUPORT_PREFERRED {
  return cuport::stand_in::bessel(order, value);
}
CUPORT_DEVICE float(jnf)(int order, float value) CUPORT_PREFERRED {
  return float(cuport::stand_in::bessel(order, value));
}
}
#endif

#endif
