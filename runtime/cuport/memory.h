// SPDX-License-Identifier: MIT
// Loads and stores with a cache hint, for every type that CUDA takes. Programs use __ldcg and
// __ldcv to see what other blocks or the host wrote, so on AMD those are relaxed atomic accesses,
// which pass by the compute unit's cache and are never merged. Streaming hints become non-temporal
// ones.
#ifndef CUPORT_MEMORY_H
#define CUPORT_MEMORY_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

template <class Value> struct Given {
  typedef Value type;
};

// What the hardware moves in one instruction.
template <class Value, bool quad = sizeof(Value) == 16> struct Unit {
  typedef Bits<Value> __attribute__((may_alias)) type;
};
template <class Value> struct Unit<Value, true> {
  typedef unsigned __attribute__((vector_size(16), may_alias)) type;
};

template <class Value> CUPORT_DEVICE Value load_streaming(const Value *address) {
  return bit_cast<Value>(
      __builtin_nontemporal_load(reinterpret_cast<const typename Unit<Value>::type *>(address)));
}

template <class Value> CUPORT_DEVICE void store_streaming(Value *address, Value value) {
  typedef typename Unit<Value>::type Word;
  __builtin_nontemporal_store(bit_cast<Word>(value), reinterpret_cast<Word *>(address));
}

template <class Value, int scope, bool quad = sizeof(Value) == 16> struct Coherent {
  typedef typename Unit<Value>::type Word;
  static CUPORT_DEVICE Value load(const Value *address) {
    return bit_cast<Value>(
        __hip_atomic_load(reinterpret_cast<const Word *>(address), __ATOMIC_RELAXED, scope));
  }
  static CUPORT_DEVICE void store(Value *address, Value value) {
    __hip_atomic_store(reinterpret_cast<Word *>(address), bit_cast<Word>(value), __ATOMIC_RELAXED,
                       scope);
  }
};

// There are no 16-byte atomics. A volatile access passes by the cache too, and stays in one piece.
template <class Value, int scope> struct Coherent<Value, scope, true> {
  typedef typename Unit<Value>::type Word;
  static CUPORT_DEVICE Value load(const Value *address) {
    return bit_cast<Value, Word>(*reinterpret_cast<const volatile Word *>(address));
  }
  static CUPORT_DEVICE void store(Value *address, Value value) {
    *reinterpret_cast<volatile Word *>(address) = bit_cast<Word>(value);
  }
};

} // namespace stand_in
#endif

#define CUPORT_LOAD(name, ...)                                                                     \
  CUPORT_DEFINE(template <class Value> CUPORT_DEVICE Value, name, (const Value *address),          \
                __VA_ARGS__)
#define CUPORT_STORE(name, ...)                                                                    \
  CUPORT_DEFINE(template <class Value> CUPORT_DEVICE void, name,                                   \
                (Value * address, typename stand_in::Given<Value>::type value), __VA_ARGS__)

CUPORT_LOAD(ldca, *address)
CUPORT_LOAD(ldcs, stand_in::load_streaming(address))
CUPORT_LOAD(ldlu, stand_in::load_streaming(address))
CUPORT_LOAD(ldcg, stand_in::Coherent<Value, __HIP_MEMORY_SCOPE_AGENT>::load(address))
CUPORT_LOAD(ldcv, stand_in::Coherent<Value, __HIP_MEMORY_SCOPE_SYSTEM>::load(address))
CUPORT_STORE(stwb, void(*address = value))
CUPORT_STORE(stcs, stand_in::store_streaming(address, value))
CUPORT_STORE(stcg, stand_in::Coherent<Value, __HIP_MEMORY_SCOPE_AGENT>::store(address, value))
CUPORT_STORE(stwt, stand_in::Coherent<Value, __HIP_MEMORY_SCOPE_SYSTEM>::store(address, value))

#undef CUPORT_STORE
#undef CUPORT_LOAD

} // namespace cuport

#ifdef CUPORT_AMD
// The one built-in type that HIP's __ldg leaves out.
template <void * = nullptr> CUPORT_DEVICE ushort4 __ldg(const ushort4 *address) { return *address; }
#endif
}
#endif

#endif
