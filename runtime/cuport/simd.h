// SPDX-License-Identifier: MIT
// CUDA's SIMD-in-a-word functions: one operation on each half-word (name2) or byte (name4) of two
// words. Each is an expression in the lanes `left` and `right`, widened to int.
#ifndef CUPORT_SIMD_H
#define CUPORT_SIMD_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

template <class Lane> CUPORT_HOST_DEVICE int lane_of(unsigned word, unsigned index) {
  return Lane(word >> (8 * sizeof(Lane) * index));
}

// Results are cut to the lane's width.
template <class Lane, class Operation>
CUPORT_HOST_DEVICE unsigned lanewise(unsigned left, unsigned right, Operation operation) {
  unsigned word = 0;
#pragma unroll
  for (unsigned index = 0; index < 4 / sizeof(Lane); index++) {
    const int result = operation(lane_of<Lane>(left, index), lane_of<Lane>(right, index));
    word |= unsigned(Bits<Lane>(result)) << (8 * sizeof(Lane) * index);
  }
  return word;
}

template <class Lane> CUPORT_HOST_DEVICE unsigned lane_sum(unsigned word) {
  unsigned total = 0;
#pragma unroll
  for (unsigned index = 0; index < 4 / sizeof(Lane); index++)
    total += lane_of<Lane>(word, index);
  return total;
}

template <class Lane> CUPORT_HOST_DEVICE int clamped(int value) {
  const int highest = (1 << (8 * sizeof(Lane) - Limits<Lane>::is_signed)) - 1;
  const int lowest = Limits<Lane>::is_signed ? -highest - 1 : 0;
  return value < lowest ? lowest : value > highest ? highest : value;
}

} // namespace stand_in
#endif

#define CUPORT_LANES(name, Type, ...)                                                              \
  CUPORT_DEFINE(CUPORT_DEVICE unsigned, name, (unsigned first, unsigned second),                   \
                stand_in::lanewise<Type>(first, second,                                            \
                                         [](int left, int right) -> int { return __VA_ARGS__; }))
#define CUPORT_SIGNED(name, ...)                                                                   \
  CUPORT_LANES(name##2, short, __VA_ARGS__) CUPORT_LANES(name##4, signed char, __VA_ARGS__)
#define CUPORT_UNSIGNED(name, ...)                                                                 \
  CUPORT_LANES(name##2, unsigned short, __VA_ARGS__)                                               \
  CUPORT_LANES(name##4, unsigned char, __VA_ARGS__)
#define CUPORT_EITHER_SIGN(name, ...)                                                              \
  CUPORT_SIGNED(name##s, __VA_ARGS__) CUPORT_UNSIGNED(name##u, __VA_ARGS__)
#define CUPORT_SATURATING(name, Type, symbol)                                                      \
  CUPORT_LANES(name, Type, stand_in::clamped<Type>(left symbol right))
#define CUPORT_UNARY(name, ...)                                                                    \
  CUPORT_DEFINE(CUPORT_DEVICE unsigned, name, (unsigned word), __VA_ARGS__)
#define CUPORT_SUMMED(name, difference, Type)                                                      \
  CUPORT_DEFINE(CUPORT_DEVICE unsigned, name, (unsigned first, unsigned second),                   \
                stand_in::lane_sum<Type>(difference(first, second)))

CUPORT_UNSIGNED(vadd, left + right)
CUPORT_UNSIGNED(vsub, left - right)
CUPORT_UNSIGNED(vhaddu, (left + right) >> 1)
CUPORT_EITHER_SIGN(vavg, (left + right + (left + right >= 0)) >> 1) // Halves round away from zero.
CUPORT_EITHER_SIGN(vabsdiff, left > right ? left - right : right - left)
CUPORT_EITHER_SIGN(vmax, left > right ? left : right)
CUPORT_EITHER_SIGN(vmin, left < right ? left : right)

CUPORT_UNSIGNED(vseteq, left == right)
CUPORT_UNSIGNED(vsetne, left != right)
CUPORT_EITHER_SIGN(vsetlt, left < right)
CUPORT_EITHER_SIGN(vsetle, left <= right)
CUPORT_EITHER_SIGN(vsetgt, left > right)
CUPORT_EITHER_SIGN(vsetge, left >= right)

CUPORT_UNSIGNED(vcmpeq, -int(left == right))
CUPORT_UNSIGNED(vcmpne, -int(left != right))
CUPORT_EITHER_SIGN(vcmplt, -int(left < right))
CUPORT_EITHER_SIGN(vcmple, -int(left <= right))
CUPORT_EITHER_SIGN(vcmpgt, -int(left > right))
CUPORT_EITHER_SIGN(vcmpge, -int(left >= right))

CUPORT_SATURATING(vaddss2, short, +)
CUPORT_SATURATING(vsubss2, short, -)
CUPORT_SATURATING(vaddss4, signed char, +)
CUPORT_SATURATING(vsubss4, signed char, -)
CUPORT_SATURATING(vaddus2, unsigned short, +)
CUPORT_SATURATING(vsubus2, unsigned short, -)
CUPORT_SATURATING(vaddus4, unsigned char, +)
CUPORT_SATURATING(vsubus4, unsigned char, -)

CUPORT_UNARY(vneg2, vsub2(0, word))
CUPORT_UNARY(vneg4, vsub4(0, word))
CUPORT_UNARY(vnegss2, vsubss2(0, word))
CUPORT_UNARY(vnegss4, vsubss4(0, word))
CUPORT_UNARY(vabs2, vabsdiffs2(word, 0))
CUPORT_UNARY(vabs4, vabsdiffs4(word, 0))
CUPORT_UNARY(vabsss2, vmaxs2(word, vnegss2(word)))
CUPORT_UNARY(vabsss4, vmaxs4(word, vnegss4(word)))

CUPORT_SUMMED(vsads2, vabsdiffs2, unsigned short)
CUPORT_SUMMED(vsadu2, vabsdiffu2, unsigned short)
CUPORT_SUMMED(vsads4, vabsdiffs4, unsigned char)
CUPORT_SUMMED(vsadu4, vabsdiffu4, unsigned char)

#undef CUPORT_SUMMED
#undef CUPORT_UNARY
#undef CUPORT_SATURATING
#undef CUPORT_EITHER_SIGN
#undef CUPORT_UNSIGNED
#undef CUPORT_SIGNED
#undef CUPORT_LANES

} // namespace cuport
}
#endif

#endif
