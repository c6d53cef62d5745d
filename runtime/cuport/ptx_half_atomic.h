// SPDX-License-Identifier: MIT
// PTX's atom.add and red.add for f16 and bf16, alone and in pairs.
#ifndef CUPORT_PTX_HALF_ATOMIC_H
#define CUPORT_PTX_HALF_ATOMIC_H

#include "bf16.h"
#include "ptx_half.h"
#include "ptx_memory.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {
namespace detail {

__device__ __half toolkit_type(f16);
__device__ __half2 toolkit_type(f16x2);
#ifdef CUPORT_AMD
__device__ __hip_bfloat16 toolkit_type(bf16);
__device__ __hip_bfloat162 toolkit_type(bf16x2);
#else
__device__ __nv_bfloat16 toolkit_type(bf16);
__device__ __nv_bfloat162 toolkit_type(bf16x2);
#endif

} // namespace detail

template <class Half, Modifier... how>
CUPORT_DEVICE Reg<Half> half_atom(Address address, Reg<Half> operand) {
  using Value = decltype(detail::toolkit_type(Half()));
  Value *const at = detail::pointer<Value, how...>(address);
  return detail::in_order<how...>([=] {
    return detail::same_bits<Half>(atomicAdd(at, detail::same_bits<Value>(operand.value)));
  });
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
