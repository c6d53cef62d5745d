// SPDX-License-Identifier: MIT
// CUDA's overloads of min and max, for host and device. HIP's host has those for int alone, so
// max(0.5f, 2.5f) is 2, and its device turns min(1u, -1) into a comparison of ints.
//
// Each overload is a template with nothing to deduce. Like CUDA's plain functions it wins over
// std::min and other generic templates; unlike them it yields to a plain function with the same
// parameters, be that the program's or HIP's. Its parameter is no type, so min<long>(...) passes it
// by.
#ifndef CUPORT_MINMAX_H
#define CUPORT_MINMAX_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#define CUPORT_PICK(name, Result, Left, Right, ...)                                                \
  template <void * = nullptr>                                                                      \
  __attribute__((host, device, always_inline)) inline Result(name)(Left left, Right right) {       \
    return __VA_ARGS__;                                                                            \
  }
#define CUPORT_INTEGERS(prefix, Result, Left, Right)                                               \
  CUPORT_PICK(prefix##min, Result, Left, Right, (Result)left < (Result)right ? left : right)       \
  CUPORT_PICK(prefix##max, Result, Left, Right, (Result)left > (Result)right ? left : right)
#define CUPORT_MIXED_SIGNS(Signed, Unsigned)                                                       \
  CUPORT_INTEGERS(, Unsigned, Unsigned, Unsigned)                                                  \
  CUPORT_INTEGERS(, Unsigned, Signed, Unsigned)                                                    \
  CUPORT_INTEGERS(, Unsigned, Unsigned, Signed)
#define CUPORT_REALS(suffix, Result, Left, Right)                                                  \
  CUPORT_PICK(min, Result, Left, Right, __builtin_fmin##suffix(left, right))                       \
  CUPORT_PICK(max, Result, Left, Right, __builtin_fmax##suffix(left, right))

extern "C++" {
CUPORT_MIXED_SIGNS(int, unsigned)
CUPORT_MIXED_SIGNS(long, unsigned long)
CUPORT_MIXED_SIGNS(long long, unsigned long long)
CUPORT_INTEGERS(, long, long, long)
CUPORT_INTEGERS(, long long, long long, long long)
CUPORT_INTEGERS(u, unsigned, unsigned, unsigned)
CUPORT_INTEGERS(ll, long long, long long, long long)
CUPORT_INTEGERS(ull, unsigned long long, unsigned long long, unsigned long long)
CUPORT_REALS(f, float, float, float)
CUPORT_REALS(, double, double, double)
CUPORT_REALS(, double, float, double)
CUPORT_REALS(, double, double, float)
}

#undef CUPORT_REALS
#undef CUPORT_MIXED_SIGNS
#undef CUPORT_INTEGERS
#undef CUPORT_PICK
#pragma pop_macro("max")
#pragma pop_macro("min")
#endif

#endif
