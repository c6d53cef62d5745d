// SPDX-License-Identifier: MIT
// Dot products of the bytes of one word with the bytes (dp4a) or half-words (dp2a) of another,
// added to a third. dp4a is one instruction on the AMD GPUs that have it.
#ifndef CUPORT_DOT_H
#define CUPORT_DOT_H

#include "simd.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifndef CUPORT_STAND_INS
CUPORT_FORWARD(dp4a)
CUPORT_FORWARD(dp2a_lo)
CUPORT_FORWARD(dp2a_hi)
#else
namespace stand_in {

template <class Lane, class Byte>
CUPORT_DEVICE unsigned dot(unsigned lanes, unsigned bytes, unsigned total) {
#pragma unroll
  for (unsigned index = 0; index < 4 / sizeof(Lane); index++)
    total += lane_of<Lane>(lanes, index) * lane_of<Byte>(bytes, index);
  return total;
}

} // namespace stand_in

CUPORT_DEVICE int dp4a(int left, int right, int total) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sdot4)
  return __builtin_amdgcn_sdot4(left, right, total, false);
#elif defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(true, left, true, right, total, false);
#else
  return int(stand_in::dot<signed char, signed char>(left, right, total));
#endif
}

CUPORT_DEVICE unsigned dp4a(unsigned left, unsigned right, unsigned total) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_udot4)
  return __builtin_amdgcn_udot4(left, right, total, false);
#else
  return stand_in::dot<unsigned char, unsigned char>(left, right, total);
#endif
}

#define CUPORT_OF_VECTORS(name, Word, Lanes, Bytes)                                                \
  CUPORT_DEFINE(CUPORT_DEVICE Word, name, (Lanes left, Bytes right, Word total),                   \
                name(stand_in::bit_cast<Word>(left), stand_in::bit_cast<Word>(right), total))
#define CUPORT_DP2A(name, shift)                                                                   \
  CUPORT_DEFINE(CUPORT_DEVICE int, name, (int left, int right, int total),                         \
                stand_in::dot<short, signed char>(left, right >> (shift), total))                  \
  CUPORT_DEFINE(CUPORT_DEVICE unsigned, name, (unsigned left, unsigned right, unsigned total),     \
                stand_in::dot<unsigned short, unsigned char>(left, right >> (shift), total))       \
  CUPORT_OF_VECTORS(name, int, short2, char4)                                                      \
  CUPORT_OF_VECTORS(name, unsigned, ushort2, uchar4)

CUPORT_OF_VECTORS(dp4a, int, char4, char4)
CUPORT_OF_VECTORS(dp4a, unsigned, uchar4, uchar4)
CUPORT_DP2A(dp2a_lo, 0)
CUPORT_DP2A(dp2a_hi, 16)

#undef CUPORT_DP2A
#undef CUPORT_OF_VECTORS
#endif

} // namespace cuport
}
#endif

#endif
