// SPDX-License-Identifier: MIT
// How the arithmetic parts define a function. On AMD cuport::name is a portable stand-in; on NVIDIA
// it forwards to __name. Defining CUPORT_STAND_INS makes nvcc compile the stand-ins instead, so
// that they can be compared with the intrinsics on one GPU.
#ifndef CUPORT_STAND_IN_H
#define CUPORT_STAND_IN_H

#include "../../qualifiers.h"

#ifdef CUPORT_DEVICE_COMPILER

#ifdef CUPORT_AMD
#include <hip/hip_runtime.h>
#define CUPORT_STAND_INS 1
#endif

// A template, so that an intrinsic which this toolkit or GPU lacks is an error only where it is
// used.
#define CUPORT_FORWARD(name)                                                                       \
  template <class... Arguments>                                                                    \
  CUPORT_HOST_DEVICE auto name(Arguments... arguments) -> decltype(__##name(arguments...)) {       \
    return __##name(arguments...);                                                                 \
  }

#ifndef CUPORT_STAND_INS
#define CUPORT_DEFINE(head, name, parameters, ...) CUPORT_FORWARD(name)
#else
#define CUPORT_DEFINE(head, name, parameters, ...)                                                 \
  head name parameters { return __VA_ARGS__; }

extern "C++" {
namespace cuport {
namespace stand_in {

// Named as CUDA's suffixes: to nearest even, toward zero, down and up.
enum class Rounding { rn, rz, rd, ru };

template <class Target, class Source> CUPORT_HOST_DEVICE Target bit_cast(Source source) {
  static_assert(sizeof(Target) == sizeof(Source), "sizes differ");
  Target target;
  __builtin_memcpy(static_cast<void *>(&target), &source, sizeof target);
  return target;
}

template <int bytes> struct Unsigned {
  typedef unsigned long long type;
};
template <> struct Unsigned<4> {
  typedef unsigned type;
};
template <> struct Unsigned<2> {
  typedef unsigned short type;
};
template <> struct Unsigned<1> {
  typedef unsigned char type;
};

// The unsigned integer as wide as Value, or the widest.
template <class Value> using Bits = typename Unsigned<sizeof(Value)>::type;

template <class Integer> struct Limits {
  static constexpr bool is_signed = Integer(-1) < Integer(1);
  static constexpr Integer highest = Integer(~0ull >> (64 - 8 * sizeof(Integer) + is_signed));
  static constexpr Integer lowest = Integer(~highest);
};

// Hides where a value came from, so that no compiler flag can fuse or regroup arithmetic across it.
template <class Value> CUPORT_HOST_DEVICE Value opaque(Value value) {
#if defined(CUPORT_AMD) && defined(__HIP_DEVICE_COMPILE__)
  Bits<Value> bits = bit_cast<Bits<Value>>(value);
  __asm__("" : "+v"(bits));
  return bit_cast<Value>(bits);
#else
  return value;
#endif
}

} // namespace stand_in
} // namespace cuport
}
#endif

#endif

#endif
