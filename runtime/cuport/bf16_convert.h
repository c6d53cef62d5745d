// SPDX-License-Identifier: MIT
// Conversions between bfloat16 and other numbers, nearly all of which HIP lacks.
#ifndef CUPORT_BF16_CONVERT_H
#define CUPORT_BF16_CONVERT_H

#include "bf16.h"
#include "detail/arithmetic/half_format.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {
// The vendors name the types differently, but the functions alike.
typedef decltype(__float2bfloat16(0)) Bfloat;
typedef decltype(__float22bfloat162_rn(float2())) BfloatPair;
} // namespace stand_in
#endif

CUPORT_HALF_CONVERSIONS(bfloat16, stand_in::Bfloat)
CUPORT_DEFINE(CUPORT_HOST_DEVICE stand_in::BfloatPair, floats2bfloat162_rn, (float low, float high),
              {__float2bfloat16(low), __float2bfloat16(high)})
CUPORT_DEFINE(CUPORT_HOST_DEVICE stand_in::BfloatPair, float2bfloat162_rn, (float value),
              floats2bfloat162_rn(value, value))

} // namespace cuport
}
#endif

#endif
