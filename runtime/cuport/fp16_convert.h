// SPDX-License-Identifier: MIT
// Conversions between __half and other numbers. HIP's ignore the rounding mode in their names, do
// not saturate, and are mostly missing on the host.
#ifndef CUPORT_FP16_CONVERT_H
#define CUPORT_FP16_CONVERT_H

#include "detail/arithmetic/half_format.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

CUPORT_HALF_CONVERSIONS(half, __half)

} // namespace cuport
}
#endif

#endif
