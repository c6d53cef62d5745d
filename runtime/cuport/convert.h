// SPDX-License-Identifier: MIT
// Conversions from float and double to integers, and __saturatef. CUDA's saturate and give NaN a
// value; HIP's are plain casts, which are undefined out of range.
#ifndef CUPORT_CONVERT_H
#define CUPORT_CONVERT_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

CUPORT_HOST_DEVICE float whole(float value, Rounding mode) {
  return mode == Rounding::rn   ? __builtin_rintf(value)
         : mode == Rounding::rd ? __builtin_floorf(value)
         : mode == Rounding::ru ? __builtin_ceilf(value)
                                : value;
}

CUPORT_HOST_DEVICE double whole(double value, Rounding mode) {
  return mode == Rounding::rn   ? __builtin_rint(value)
         : mode == Rounding::rd ? __builtin_floor(value)
         : mode == Rounding::ru ? __builtin_ceil(value)
                                : value;
}

template <class Integer, class Real>
CUPORT_HOST_DEVICE Integer to_integer(Real value, Rounding mode) {
  typedef Limits<Integer> Range;
  // NaN gives zero, or the top bit alone if either type has 64 bits.
  if (value != value)
    return sizeof(Real) == 8 || sizeof(Integer) == 8 ? Integer(1ull << (8 * sizeof(Integer) - 1))
                                                     : Integer(0);
  // Toward zero, the cast at the end does the rounding.
  const Real rounded = whole(value, mode);
  if (rounded >= Real(Range::highest))
    return Range::highest;
  if (rounded <= Real(Range::lowest))
    return Range::lowest;
  return Integer(rounded);
}

CUPORT_HOST_DEVICE float saturated(float value) {
  return value > 1.0f ? 1.0f : value > 0.0f ? value : 0.0f;
}

} // namespace stand_in
#endif

#define CUPORT_TO_INTEGER(mode, name, Real, Integer)                                               \
  CUPORT_DEFINE(CUPORT_DEVICE Integer, name##_##mode, (Real value),                                \
                stand_in::to_integer<Integer>(value, stand_in::Rounding::mode))
#define CUPORT_TO_INTEGERS(mode, Real)                                                             \
  CUPORT_TO_INTEGER(mode, Real##2int, Real, int)                                                   \
  CUPORT_TO_INTEGER(mode, Real##2uint, Real, unsigned)                                             \
  CUPORT_TO_INTEGER(mode, Real##2ll, Real, long long)                                              \
  CUPORT_TO_INTEGER(mode, Real##2ull, Real, unsigned long long)

CUPORT_TO_INTEGERS(rn, float)
CUPORT_TO_INTEGERS(rz, float)
CUPORT_TO_INTEGERS(rd, float)
CUPORT_TO_INTEGERS(ru, float)
CUPORT_TO_INTEGERS(rn, double)
CUPORT_TO_INTEGERS(rz, double)
CUPORT_TO_INTEGERS(rd, double)
CUPORT_TO_INTEGERS(ru, double)

#undef CUPORT_TO_INTEGERS
#undef CUPORT_TO_INTEGER

CUPORT_DEFINE(CUPORT_DEVICE float, saturatef, (float value), stand_in::saturated(value))

} // namespace cuport
}
#endif

#endif
