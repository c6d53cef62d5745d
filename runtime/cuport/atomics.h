// SPDX-License-Identifier: MIT
// The atomics that HIP lacks, under CUDA's names: every one at block scope, and some types at
// device and system scope. Each is a template with nothing to deduce, so it yields to a plain
// function of the program or of a later ROCm. Also the integer minimum and maximum, where HIP's
// miss managed memory.
#ifndef CUPORT_ATOMICS_H
#define CUPORT_ATOMICS_H

#include "detail/arithmetic/stand_in.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace cuport {
namespace stand_in {

template <int scope, class Value>
CUPORT_DEVICE Value compare_and_swap(Value *address, Value expected, Value value) {
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED, scope);
  return expected;
}

// Replaces *address by change(*address) and returns the old value. Bits are compared, so NaN ends
// it too.
template <class Value, class Change>
CUPORT_DEVICE Value update_atomically(Value *address, Change change) {
  Bits<Value> *word = reinterpret_cast<Bits<Value> *>(address);
  Bits<Value> seen = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT), expected;
  do {
    expected = seen;
    seen = compare_and_swap<__HIP_MEMORY_SCOPE_AGENT>(
        word, expected, bit_cast<Bits<Value>>(change(bit_cast<Value>(expected))));
  } while (seen != expected);
  return bit_cast<Value>(seen);
}

// Not in the template below, where clang 19 takes this builtin for a host function.
CUPORT_DEVICE bool is_shared(const void *address) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address);
}

// gfx90a drops an integer minimum or maximum that has to cross PCIe, as one on managed or pinned
// memory does, while a compare-and-swap arrives. The loop writes only while it improves the value.
template <bool is_maximum, int scope, class Integer>
CUPORT_DEVICE Integer fetch_extreme(Integer *address, Integer value) {
#ifdef __gfx90a__
  if (!is_shared(address)) {
    Integer seen = __hip_atomic_load(address, __ATOMIC_RELAXED, scope);
    while ((is_maximum ? seen < value : value < seen) &&
           !__hip_atomic_compare_exchange_strong(address, &seen, value, __ATOMIC_RELAXED,
                                                 __ATOMIC_RELAXED, scope)) {
    }
    return seen;
  }
#endif
  return is_maximum ? __hip_atomic_fetch_max(address, value, __ATOMIC_RELAXED, scope)
                    : __hip_atomic_fetch_min(address, value, __ATOMIC_RELAXED, scope);
}

} // namespace stand_in
} // namespace cuport

#define CUPORT_ATOMIC(name, Type, ...)                                                             \
  template <void * = nullptr> CUPORT_DEVICE Type name(Type *address, Type value) {                 \
    return __VA_ARGS__;                                                                            \
  }
#define CUPORT_FETCH(name, Type, operation, scope)                                                 \
  CUPORT_ATOMIC(                                                                                   \
      name, Type,                                                                                  \
      __hip_atomic_##operation(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_##scope))
#define CUPORT_SWAP(name, Type, scope)                                                             \
  template <void * = nullptr> CUPORT_DEVICE Type name(Type *address, Type expected, Type value) {  \
    return cuport::stand_in::compare_and_swap<__HIP_MEMORY_SCOPE_##scope>(address, expected,       \
                                                                          value);                  \
  }
#define CUPORT_EXTREME(name, Type, is_maximum, scope)                                              \
  CUPORT_ATOMIC(                                                                                   \
      name, Type,                                                                                  \
      cuport::stand_in::fetch_extreme<is_maximum, __HIP_MEMORY_SCOPE_##scope>(address, value))
#define CUPORT_MEND_EXTREME(name, Type, is_maximum)                                                \
  CUPORT_DEVICE Type(name)(Type * address, Type value) CUPORT_PREFERRED {                          \
    return cuport::stand_in::fetch_extreme<is_maximum, __HIP_MEMORY_SCOPE_AGENT>(address, value);  \
  }
#define CUPORT_MEND_EXTREMES(Type)                                                                 \
  CUPORT_MEND_EXTREME(atomicMin, Type, false)                                                      \
  CUPORT_MEND_EXTREME(atomicMax, Type, true)
#define CUPORT_BITWISE(suffix, Type, scope)                                                        \
  CUPORT_FETCH(atomicAnd##suffix, Type, fetch_and, scope)                                          \
  CUPORT_FETCH(atomicOr##suffix, Type, fetch_or, scope)                                            \
  CUPORT_FETCH(atomicXor##suffix, Type, fetch_xor, scope)
#define CUPORT_BLOCK_INTEGER(Type)                                                                 \
  CUPORT_BITWISE(_block, Type, WORKGROUP)                                                          \
  CUPORT_FETCH(atomicAdd_block, Type, fetch_add, WORKGROUP)                                        \
  CUPORT_FETCH(atomicSub_block, Type, fetch_sub, WORKGROUP)                                        \
  CUPORT_EXTREME(atomicMin_block, Type, false, WORKGROUP)                                          \
  CUPORT_EXTREME(atomicMax_block, Type, true, WORKGROUP)                                           \
  CUPORT_FETCH(atomicExch_block, Type, exchange, WORKGROUP)                                        \
  CUPORT_SWAP(atomicCAS_block, Type, WORKGROUP)
#define CUPORT_WRAPPING(suffix, scope)                                                             \
  CUPORT_ATOMIC(atomicInc##suffix, unsigned,                                                       \
                __builtin_amdgcn_atomic_inc32(address, value, __ATOMIC_RELAXED, scope))            \
  CUPORT_ATOMIC(atomicDec##suffix, unsigned,                                                       \
                __builtin_amdgcn_atomic_dec32(address, value, __ATOMIC_RELAXED, scope))
// As in CUDA, each element is added atomically, not the vector as a whole.
#define CUPORT_VECTOR_ADD(name)                                                                    \
  CUPORT_ATOMIC(name, float2, float2{name(&address->x, value.x), name(&address->y, value.y)})      \
  CUPORT_ATOMIC(name, float4,                                                                      \
                float4{name(&address->x, value.x), name(&address->y, value.y),                     \
                       name(&address->z, value.z), name(&address->w, value.w)})

CUPORT_BLOCK_INTEGER(int)
CUPORT_BLOCK_INTEGER(unsigned)
CUPORT_BLOCK_INTEGER(long long)
CUPORT_BLOCK_INTEGER(unsigned long long)
CUPORT_FETCH(atomicAdd_block, float, fetch_add, WORKGROUP)
CUPORT_FETCH(atomicAdd_block, double, fetch_add, WORKGROUP)
CUPORT_FETCH(atomicExch_block, float, exchange, WORKGROUP)
CUPORT_WRAPPING(_block, "workgroup")
CUPORT_WRAPPING(_system, "")
CUPORT_BITWISE(, long long, AGENT)
CUPORT_BITWISE(_system, long long, SYSTEM)
CUPORT_SWAP(atomicCAS, unsigned short, AGENT)
CUPORT_VECTOR_ADD(atomicAdd)
CUPORT_VECTOR_ADD(atomicAdd_block)
CUPORT_VECTOR_ADD(atomicAdd_system)
#ifdef __gfx90a__
CUPORT_MEND_EXTREMES(int)
CUPORT_MEND_EXTREMES(unsigned)
CUPORT_MEND_EXTREMES(long long)
CUPORT_MEND_EXTREMES(unsigned long long)
#endif

#undef CUPORT_VECTOR_ADD
#undef CUPORT_WRAPPING
#undef CUPORT_BLOCK_INTEGER
#undef CUPORT_BITWISE
#undef CUPORT_MEND_EXTREMES
#undef CUPORT_MEND_EXTREME
#undef CUPORT_EXTREME
#undef CUPORT_SWAP
#undef CUPORT_FETCH
#undef CUPORT_ATOMIC
}
#endif

#endif
