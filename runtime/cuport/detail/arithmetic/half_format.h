// SPDX-License-Identifier: MIT
// What the functions on __half and bfloat16 share. The two formats differ only in where the
// exponent ends, so one routine rounds to either. Nothing here names a bfloat16 type: its functions
// are found through their arguments, and a program that uses only __half does not include them.
#ifndef CUPORT_HALF_FORMAT_H
#define CUPORT_HALF_FORMAT_H

#include "../../convert.h"
#include "../../fp16.h"

#ifdef CUPORT_DEVICE_COMPILER
#ifdef CUPORT_STAND_INS
extern "C++" {
namespace cuport {
namespace stand_in {

template <class Half> struct Format {
  static constexpr int fraction = 7;
  static CUPORT_HOST_DEVICE float widen(Half value) { return __bfloat162float(value); }
};

template <> struct Format<__half> {
  static constexpr int fraction = 10;
  static CUPORT_HOST_DEVICE float widen(__half value) { return __half2float(value); }
};

// The format that CUDA's overloads choose for these arguments, of which some may be plain numbers.
template <class Left, class Right = Left>
using HalfOf = decltype(__hsub(*static_cast<Left *>(nullptr), *static_cast<Right *>(nullptr)));

template <class Half> CUPORT_HOST_DEVICE float widen(Half value) {
  return Format<Half>::widen(value);
}

template <class Half> CUPORT_HOST_DEVICE Half from_bits(unsigned bits) {
  return bit_cast<Half>(static_cast<unsigned short>(bits));
}

template <class Half> struct Layout {
  static constexpr int fraction = Format<Half>::fraction, bias = (1 << (14 - fraction)) - 1;
  static constexpr unsigned sign = 0x8000, not_a_number = 0x7fff;
  static constexpr unsigned one = bias << fraction, infinity = (2 * bias + 1) << fraction;
};

// Rounds digits * 2^scale, with the given sign.
template <class Half>
CUPORT_HOST_DEVICE Half pack(bool negative, unsigned long long digits, int scale, Rounding mode) {
  typedef Layout<Half> Form;
  const unsigned sign = negative ? Form::sign : 0;
  if (digits == 0)
    return from_bits<Half>(sign);
  const int zeros = __builtin_clzll(digits), exponent = scale + 63 - zeros + Form::bias;
  const int dropped = 63 - Form::fraction + (exponent < 1 ? 1 - exponent : 0);
  digits <<= zeros;
  // The leading digit, and any carry from rounding, add to the exponent field.
  unsigned bits = (exponent < 1 ? 0 : exponent - 1) << Form::fraction;
  bits += dropped < 64 ? unsigned(digits >> dropped) : 0;
  const unsigned long long rest = dropped <= 64 ? digits << (64 - dropped) : 1, tie = 1ull << 63;
  const bool nearest = mode == Rounding::rn,
             outward = mode == (negative ? Rounding::rd : Rounding::ru);
  bits += nearest ? rest > tie - (bits & 1) : outward && rest != 0;
  const unsigned largest = Form::infinity - !(nearest || outward);
  return from_bits<Half>(sign | (bits < largest ? bits : largest));
}

template <class Half, class Integer>
CUPORT_HOST_DEVICE Half from_integer(Integer value, Rounding mode) {
  const unsigned long long digits = value;
  const bool negative = Limits<Integer>::is_signed && digits >> 63;
  return pack<Half>(negative, negative ? 0 - digits : digits, 0, mode);
}

template <class Half> CUPORT_HOST_DEVICE Half from_real(double value, Rounding mode) {
  typedef Layout<Half> Form;
  const unsigned long long bits = bit_cast<unsigned long long>(value), leading = 1ull << 52;
  const unsigned long long fraction = bits % leading;
  const int exponent = int(bits >> 52 & 0x7ff);
  if (exponent == 0x7ff)
    return from_bits<Half>(fraction ? +Form::not_a_number
                                    : Form::infinity | (bits >> 48 & Form::sign));
  // A subnormal double is so small that only its being there counts.
  return pack<Half>(bits >> 63, exponent ? leading + fraction : fraction, exponent - 1075, mode);
}

} // namespace stand_in
} // namespace cuport
}
#endif

// Defines every rounding conversion of one format; `word` is its name within CUDA's function names.
#define CUPORT_HALF_CONVERSIONS(word, Half)                                                        \
  CUPORT_HALF_INTEGERS(word, Half, rn)                                                             \
  CUPORT_HALF_INTEGERS(word, Half, rz)                                                             \
  CUPORT_HALF_INTEGERS(word, Half, rd)                                                             \
  CUPORT_HALF_INTEGERS(word, Half, ru)                                                             \
  CUPORT_HALF_TO(word##2char_rz, Half, signed char, rz)                                            \
  CUPORT_HALF_TO(word##2uchar_rz, Half, unsigned char, rz)                                         \
  CUPORT_HALF_FROM(float2##word##_rz, Half, float, from_real, rz)                                  \
  CUPORT_HALF_FROM(float2##word##_rd, Half, float, from_real, rd)                                  \
  CUPORT_HALF_FROM(float2##word##_ru, Half, float, from_real, ru)                                  \
  CUPORT_HALF_FROM(double2##word, Half, double, from_real, rn)
#define CUPORT_HALF_INTEGERS(word, Half, mode)                                                     \
  CUPORT_HALF_INTEGER(word##2short_##mode, short2##word##_##mode, Half, short, mode)               \
  CUPORT_HALF_INTEGER(word##2ushort_##mode, ushort2##word##_##mode, Half, unsigned short, mode)    \
  CUPORT_HALF_INTEGER(word##2int_##mode, int2##word##_##mode, Half, int, mode)                     \
  CUPORT_HALF_INTEGER(word##2uint_##mode, uint2##word##_##mode, Half, unsigned, mode)              \
  CUPORT_HALF_INTEGER(word##2ll_##mode, ll2##word##_##mode, Half, long long, mode)                 \
  CUPORT_HALF_INTEGER(word##2ull_##mode, ull2##word##_##mode, Half, unsigned long long, mode)
#define CUPORT_HALF_INTEGER(there, back, Half, Integer, mode)                                      \
  CUPORT_HALF_TO(there, Half, Integer, mode)                                                       \
  CUPORT_HALF_FROM(back, Half, Integer, from_integer, mode)
#define CUPORT_HALF_TO(name, Half, Integer, mode)                                                  \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE Integer, name, (Half value),                                    \
                stand_in::to_integer<Integer>(stand_in::widen(value), stand_in::Rounding::mode))
#define CUPORT_HALF_FROM(name, Half, Source, convert, mode)                                        \
  CUPORT_DEFINE(CUPORT_HOST_DEVICE Half, name, (Source value),                                     \
                stand_in::convert<Half>(value, stand_in::Rounding::mode))

#endif

#endif
