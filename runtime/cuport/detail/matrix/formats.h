// SPDX-License-Identifier: MIT
// The number formats that tensor cores multiply. A Word is one register: `count` neighbours along
// the dimension that a product sums over.
#ifndef CUPORT_MATRIX_FORMATS_H
#define CUPORT_MATRIX_FORMATS_H

#include "../warp/lanes_amd.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace matrix {

template <class Register, class Total, int Count> struct Format {
  using Word = Register;
  using Sum = Total;
  static constexpr int count = Count;
};

CUPORT_DEVICE float half_value(unsigned bits) {
  return __builtin_bit_cast(_Float16, (unsigned short)bits);
}
CUPORT_DEVICE unsigned short half_bits(float value) {
  return __builtin_bit_cast(unsigned short, _Float16(value));
}

struct Half : Format<unsigned, float, 2> {
  static CUPORT_DEVICE float element(Word word, int at) { return half_value(word >> 16 * at); }
};

struct Bfloat : Format<unsigned, float, 2> {
  static CUPORT_DEVICE float element(Word word, int at) {
    return __builtin_bit_cast(float, word >> 16 * at << 16);
  }
};

// A float whose 13 lowest bits are ignored.
struct Tf32 : Format<unsigned, float, 1> {
  static constexpr unsigned ignored = 0x1fff;
  static CUPORT_DEVICE float element(Word word, int) {
    return __builtin_bit_cast(float, word & ~ignored);
  }
  // To nearest, with ties away from zero.
  static CUPORT_DEVICE Word rounded(float value) {
    const Word bits = __builtin_bit_cast(Word, value);
    return (__builtin_isfinite(value) ? bits + ignored / 2 + 1 : bits) & ~ignored;
  }
};

struct Double : Format<double, double, 1> {
  static CUPORT_DEVICE double element(Word word, int) { return word; }
};

// The upper byte of a half.
struct E5m2 : Format<unsigned, float, 4> {
  static CUPORT_DEVICE float element(Word word, int at) { return half_value(word >> 8 * at << 8); }
};

// Read as a half with one more bit of exponent, whose bias is 8 higher. All ones is NaN.
struct E4m3 : Format<unsigned, float, 4> {
  static CUPORT_DEVICE float element(Word word, int at) {
    const unsigned sign = word >> 8 * at & 0x80, rest = word >> 8 * at & 0x7f;
    return rest == 0x7f ? __builtin_nanf("") : 256 * half_value(sign << 8 | rest << 7);
  }
};

template <class Signedness, int Bits> struct Integer : Format<unsigned, int, 32 / Bits> {
  static CUPORT_DEVICE int element(unsigned word, int at) {
    return Signedness(word << (32 - Bits - Bits * at)) >> (32 - Bits);
  }
};

CUPORT_DEVICE int multiply_add(int left, int right, int sum) { return left * right + sum; }
CUPORT_DEVICE float multiply_add(float left, float right, float sum) {
  return __builtin_fmaf(left, right, sum);
}
CUPORT_DEVICE double multiply_add(double left, double right, double sum) {
  return __builtin_fma(left, right, sum);
}

template <class Left, class Right, class Word, class Sum>
CUPORT_DEVICE Sum add_products(Word left, Word right, Sum sum) {
#pragma unroll
  for (int at = 0; at < Left::count; at++)
    sum = matrix::multiply_add(Left::element(left, at), Right::element(right, at), sum);
  return sum;
}

// Sums are kept in registers as floats or as pairs of halves.
CUPORT_DEVICE float sum_at(const float *words, int at) { return words[at]; }
CUPORT_DEVICE float sum_at(const unsigned *words, int at) {
  return Half::element(words[at / 2], at % 2);
}

template <int Count> CUPORT_DEVICE void narrow_sums(const float *sums, float *words) {
#pragma unroll
  for (int at = 0; at < Count; at++)
    words[at] = sums[at];
}
template <int Count> CUPORT_DEVICE void narrow_sums(const float *sums, unsigned *words) {
#pragma unroll
  for (int at = 0; at < Count; at += 2)
    words[at / 2] = half_bits(sums[at]) | unsigned(half_bits(sums[at + 1])) << 16;
}

} // namespace matrix
} // namespace cuport
}
#endif
#endif
