// SPDX-License-Identifier: MIT
// What cuda::std::numeric_limits says of a type: the standard library's answer, but for the small
// floating-point types, which that library takes for 0 throughout. Their parts add them here.
#ifndef CUPORT_ARITHMETIC_LIMITS_H
#define CUPORT_ARITHMETIC_LIMITS_H

#include "../platform.h"

#if defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <limits>

namespace cuport {
namespace detail {

template <class Type> struct NumericLimits : std::numeric_limits<Type> {};
template <class Type> struct NumericLimits<const Type> : NumericLimits<Type> {};
template <class Type> struct NumericLimits<volatile Type> : NumericLimits<Type> {};
template <class Type> struct NumericLimits<const volatile Type> : NumericLimits<Type> {};

// `Code::value(bits)` gives the number with those bits. A format with no infinity, as E4M3, spends
// only its last code on NaN.
template <class Real, class Code, int exponent_bits, int fraction_bits, bool infinite = true>
class SmallFloatLimits : public std::numeric_limits<float> {
  static constexpr int bias = (1 << (exponent_bits - 1)) - 1;
  static constexpr unsigned sign = 1U << (exponent_bits + fraction_bits);
  static constexpr unsigned past_largest = sign - (infinite ? 1U << fraction_bits : 1);
  static constexpr Real two_to(int power) { return Code::value((bias + power) << fraction_bits); }

public:
  static constexpr int digits = fraction_bits + 1;
  static constexpr int digits10 = fraction_bits * 30103 / 100000;
  static constexpr int max_digits10 = digits * 30103 / 100000 + 2;
  static constexpr int min_exponent = 2 - bias, max_exponent = bias + 1;
  static constexpr int min_exponent10 = (min_exponent - 1) * 30103 / 100000;
  static constexpr int max_exponent10 = max_exponent * 30103 / 100000;
  static constexpr bool has_infinity = infinite, has_signaling_NaN = infinite;
  static constexpr bool is_iec559 = sign == 0x8000;

  static constexpr Real(min)() noexcept { return two_to(1 - bias); }
  static constexpr Real(max)() noexcept { return Code::value(past_largest - 1); }
  static constexpr Real lowest() noexcept { return Code::value(sign | (past_largest - 1)); }
  static constexpr Real epsilon() noexcept { return two_to(-fraction_bits); }
  static constexpr Real round_error() noexcept { return two_to(-1); }
  static constexpr Real infinity() noexcept { return Code::value(infinite ? past_largest : 0); }
  static constexpr Real quiet_NaN() noexcept {
    return Code::value(past_largest | 1U << (fraction_bits - 1));
  }
  static constexpr Real signaling_NaN() noexcept {
    return Code::value(infinite ? past_largest | 1U << (fraction_bits - 2) : 0);
  }
  static constexpr Real denorm_min() noexcept { return Code::value(1); }
};

} // namespace detail
} // namespace cuport
}
#endif

#endif
