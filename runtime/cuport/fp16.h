// SPDX-License-Identifier: MIT
// The half-precision types, with what no renaming could mend: HIP lacks atomicAdd and limits for
// them, and five of its comparison operators are true for NaN, or when only one lane agrees.
#ifndef CUPORT_FP16_H
#define CUPORT_FP16_H

#include "atomics.h"
#include "detail/arithmetic/limits.h"

#if defined(CUPORT_AMD)
#include <hip/hip_fp16.h>
#elif defined(CUPORT_NVIDIA)
#include <cuda_fp16.h>
#endif

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)

#define CUPORT_MEND_OPERATOR(Type, symbol, ...)                                                    \
  CUPORT_HOST_DEVICE bool operator symbol(const Type &left, const Type &right) CUPORT_PREFERRED {  \
    return __VA_ARGS__;                                                                            \
  }

#define CUPORT_HALF_ATOMIC_ADD(Type, add)                                                          \
  template <void * = nullptr> CUPORT_DEVICE Type atomicAdd(Type *address, Type value) {            \
    return cuport::stand_in::update_atomically(address,                                            \
                                               [value](Type old) { return add(old, value); });     \
  }

extern "C++" {
namespace cuport {
namespace detail {

// Templates, since ROCm 6.4's constructors are not constexpr.
template <class Half> struct HalfCode {
  static constexpr Half value(unsigned short bits) {
    return __half_raw{{__builtin_bit_cast(_Float16, bits)}};
  }
};
template <> struct NumericLimits<__half> : SmallFloatLimits<__half, HalfCode<__half>, 5, 10> {};

} // namespace detail
} // namespace cuport

CUPORT_HALF_ATOMIC_ADD(__half, __hadd)
CUPORT_HALF_ATOMIC_ADD(__half2, __hadd2)

#ifndef __HIP_NO_HALF_OPERATORS__
CUPORT_MEND_OPERATOR(__half, <=, __hle(left, right))
CUPORT_MEND_OPERATOR(__half, >=, __hge(left, right))
#ifndef __CUDA_NO_HALF2_OPERATORS__
CUPORT_MEND_OPERATOR(__half2, <=, __hble2(left, right))
CUPORT_MEND_OPERATOR(__half2, >=, __hbge2(left, right))
CUPORT_MEND_OPERATOR(__half2, !=, __hneu(left.x, right.x) && __hneu(left.y, right.y))
#endif
#endif
}
#endif

#endif
