// SPDX-License-Identifier: MIT
// Integer intrinsics with CUDA's signatures. HIP's __popc is unsigned and its __umul24 signed,
// which changes the expressions around them, and its __ffs is ambiguous for long arguments.
#ifndef CUPORT_INTEGER_H
#define CUPORT_INTEGER_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

CUPORT_DEFINE(CUPORT_DEVICE int, popc, (unsigned bits), int(__popc(bits)))
CUPORT_DEFINE(CUPORT_DEVICE int, popcll, (unsigned long long bits), int(__popcll(bits)))
CUPORT_DEFINE(CUPORT_DEVICE int, ffs, (int bits), int(__ffs(bits)))
CUPORT_DEFINE(CUPORT_DEVICE int, ffsll, (long long bits), int(__ffsll(bits)))
CUPORT_DEFINE(CUPORT_DEVICE unsigned, umul24, (unsigned left, unsigned right),
              (left & 0xffffffu) * (right & 0xffffffu))
CUPORT_DEFINE(CUPORT_DEVICE unsigned, sad, (int left, int right, unsigned total),
              total + (left > right ? unsigned(left) - right : unsigned(right) - left))

} // namespace cuport
}
#endif

#endif
