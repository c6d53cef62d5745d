// SPDX-License-Identifier: MIT
// PTX's atom and red, through CUDA's atomic functions. The scope .cta is widened to the device.
#ifndef CUPORT_PTX_ATOMIC_H
#define CUPORT_PTX_ATOMIC_H

#include "atomics.h"
#include "ptx_memory.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

namespace detail {

template <Modifier> struct Operation {};

#define CUPORT_PTX_ATOMIC(operation, function)                                                     \
  template <class Value>                                                                           \
  CUPORT_DEVICE Value update(Operation<operation>, bool system, Value *at, Value value) {          \
    return system ? function##_system(at, value) : function(at, value);                            \
  }
CUPORT_PTX_ATOMIC(plus, atomicAdd)
CUPORT_PTX_ATOMIC(least, atomicMin)
CUPORT_PTX_ATOMIC(greatest, atomicMax)
CUPORT_PTX_ATOMIC(bit_and, atomicAnd)
CUPORT_PTX_ATOMIC(bit_or, atomicOr)
CUPORT_PTX_ATOMIC(bit_xor, atomicXor)
CUPORT_PTX_ATOMIC(inc, atomicInc)
CUPORT_PTX_ATOMIC(dec, atomicDec)
CUPORT_PTX_ATOMIC(exch, atomicExch)
#undef CUPORT_PTX_ATOMIC

} // namespace detail

template <class Value, Modifier... how>
CUPORT_DEVICE Reg<Value> atom(Address address, Reg<Value> operand) {
  Value *const at = detail::pointer<Value, how...>(address);
  const detail::Operation<among<how...>(plus, exch)> operation{};
  return detail::in_order<how...>(
      [=] { return detail::update(operation, has<how...>(sys), at, operand.value); });
}

template <class Value, Modifier... how>
CUPORT_DEVICE Reg<Value> atom_cas(Address address, Reg<Value> expected, Reg<Value> operand) {
  Value *const at = detail::pointer<Value, how...>(address);
  return detail::in_order<how...>([=] {
    return has<how...>(sys) ? atomicCAS_system(at, expected.value, operand.value)
                            : atomicCAS(at, expected.value, operand.value);
  });
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
