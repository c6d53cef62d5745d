// SPDX-License-Identifier: MIT
// The bfloat16 types, with what no renaming could mend: HIP lacks atomicAdd and __ldg for them, its
// operators on pairs compare the wrong lanes, and its __hfma rounds twice. As in CUDA, the
// half-precision types come too.
#ifndef CUPORT_BF16_H
#define CUPORT_BF16_H

#include "detail/arithmetic/half_names.h"
#include "fp16.h"

// ROCm 6.4's header does not compile as plain C++.
#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#include <hip/hip_bf16.h>
#elif defined(CUPORT_NVIDIA)
#include <cuda_bf16.h>
#endif

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace cuport {
namespace detail {

template <class Bfloat> struct BfloatCode {
  static constexpr Bfloat value(unsigned short bits) { return __hip_bfloat16_raw{bits}; }
};
template <>
struct NumericLimits<__hip_bfloat16>
    : SmallFloatLimits<__hip_bfloat16, BfloatCode<__hip_bfloat16>, 8, 7> {};

} // namespace detail
} // namespace cuport

CUPORT_HALF_ATOMIC_ADD(__hip_bfloat16, __hadd)
CUPORT_HALF_ATOMIC_ADD(__hip_bfloat162, __hadd2)

template <void * = nullptr> CUPORT_DEVICE __hip_bfloat16 __ldg(const __hip_bfloat16 *address) {
  return *address;
}
template <void * = nullptr> CUPORT_DEVICE __hip_bfloat162 __ldg(const __hip_bfloat162 *address) {
  return *address;
}

CUPORT_DEVICE __hip_bfloat16 __hfma(__hip_bfloat16 left, __hip_bfloat16 right,
                                    __hip_bfloat16 addend) CUPORT_PREFERRED {
  using cuport::stand_in::bit_cast;
  const float one = __bfloat162float(left), two = __bfloat162float(right),
              three = __bfloat162float(addend);
  const float nearest = __builtin_fmaf(one, two, three);
  unsigned bits = bit_cast<unsigned>(nearest);
  // Rounding to float may have made a tie, which what it lost must break.
  if (__builtin_expect((bits & 0xffff) == 0x8000, false)) {
    const double product = double(one) * two;
    const bool ordered = __builtin_fabs(product) >= __builtin_fabs(three);
    const double outward =
        (ordered ? product - nearest + three : double(three) - nearest + product) * nearest;
    bits += int(outward > 0) - int(outward < 0);
  }
  return __float2bfloat16(bit_cast<float>(bits));
}

CUPORT_DEVICE __hip_bfloat162 __hfma2(__hip_bfloat162 left, __hip_bfloat162 right,
                                      __hip_bfloat162 addend) CUPORT_PREFERRED {
  return {__hfma(left.x, right.x, addend.x), __hfma(left.y, right.y, addend.y)};
}

CUPORT_MEND_OPERATOR(__hip_bfloat162, <, __hblt2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, <=, __hble2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, >, __hbgt2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, >=, __hbge2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, !=, __hneu(left.x, right.x) && __hneu(left.y, right.y))
}
#endif

#endif
