// SPDX-License-Identifier: MIT
// Arithmetic that rounds once, to nearest. Programs call __fmul_rn and __fadd_rn to keep a product
// and a sum apart, but HIP's are plain operators that the compiler fuses. Quotients and roots go by
// way of double, where HIP is exact even under its fast-maths options; rounding those twice is
// harmless.
#ifndef CUPORT_NEAREST_H
#define CUPORT_NEAREST_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#define CUPORT_UNFUSED(Real, name, symbol)                                                         \
  CUPORT_DEFINE(CUPORT_DEVICE Real, name, (Real left, Real right),                                 \
                stand_in::opaque(stand_in::opaque(left) symbol stand_in::opaque(right)))

CUPORT_UNFUSED(float, fadd_rn, +)
CUPORT_UNFUSED(float, fsub_rn, -)
CUPORT_UNFUSED(float, fmul_rn, *)
CUPORT_UNFUSED(double, dadd_rn, +)
CUPORT_UNFUSED(double, dsub_rn, -)
CUPORT_UNFUSED(double, dmul_rn, *)

#undef CUPORT_UNFUSED

CUPORT_DEFINE(CUPORT_DEVICE float, fdiv_rn, (float left, float right),
              float(double(left) / double(right)))
CUPORT_DEFINE(CUPORT_DEVICE float, frcp_rn, (float value), fdiv_rn(1.0f, value))
CUPORT_DEFINE(CUPORT_DEVICE float, fsqrt_rn, (float value), float(__builtin_sqrt(double(value))))
CUPORT_DEFINE(CUPORT_DEVICE float, frsqrt_rn, (float value),
              float(1.0 / __builtin_sqrt(double(value))))

} // namespace cuport
}
#endif

#endif
