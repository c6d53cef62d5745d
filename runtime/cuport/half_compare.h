// SPDX-License-Identifier: MIT
// Comparisons, minima and maxima of __half and bfloat16 values and pairs, where HIP lacks them or
// is wrong for one of the formats. A name with `u` is true for NaN, and one without is false. Pairs
// give 1.0 or 0.0 in each lane (name2), a mask (name2_mask), or whether both lanes agree (hbname2).
#ifndef CUPORT_HALF_COMPARE_H
#define CUPORT_HALF_COMPARE_H

#include "detail/arithmetic/half_format.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

template <class Half> CUPORT_HOST_DEVICE Half truth(bool holds) {
  return from_bits<Half>(holds ? Layout<Half>::one : 0);
}

template <class Pair> CUPORT_HOST_DEVICE Pair truths(bool low, bool high) {
  return Pair(truth<decltype(Pair::x)>(low), truth<decltype(Pair::x)>(high));
}

template <class Half> CUPORT_HOST_DEVICE bool ordered_unequal(Half left, Half right) {
  return __hlt(left, right) || __hgt(left, right);
}

template <class Half> CUPORT_HOST_DEVICE int infinity_sign(Half value) {
  const unsigned bits = bit_cast<unsigned short>(value);
  return int(bits == Layout<Half>::infinity) -
         int(bits == (Layout<Half>::sign | Layout<Half>::infinity));
}

// -0 counts as less than +0. A NaN is passed over, unless `nan_wins` or both are.
template <class Half>
CUPORT_HOST_DEVICE Half extreme(Half left, Half right, bool greatest, bool nan_wins) {
  const bool left_nan = __hisnan(left), right_nan = __hisnan(right);
  if (nan_wins ? left_nan || right_nan : left_nan && right_nan)
    return from_bits<Half>(Layout<Half>::not_a_number);
  const bool less = __heq(left, right) ? bit_cast<short>(left) < 0 : __hlt(left, right);
  return right_nan || (!left_nan && less != greatest) ? left : right;
}

} // namespace stand_in
#endif

#define CUPORT_OF_TWO                                                                              \
  template <class Left, class Right, class Half = stand_in::HalfOf<Left, Right>> CUPORT_HOST_DEVICE
#define CUPORT_OF_PAIRS(Result, name, ...)                                                         \
  CUPORT_DEFINE(template <class Pair> CUPORT_HOST_DEVICE Result, name, (Pair left, Pair right),    \
                __VA_ARGS__)
#define CUPORT_MASK(name, test)                                                                    \
  CUPORT_OF_PAIRS(unsigned, name##2_mask,                                                          \
                  (test(left.x, right.x) ? 0xffffu : 0) |                                          \
                      (test(left.y, right.y) ? 0xffff0000u : 0))
#define CUPORT_TRUTHS(name, test)                                                                  \
  CUPORT_OF_PAIRS(Pair, name##2,                                                                   \
                  stand_in::truths<Pair>(test(left.x, right.x), test(left.y, right.y)))
#define CUPORT_ALL_FORMS(name, both, test)                                                         \
  CUPORT_MASK(name, test)                                                                          \
  CUPORT_TRUTHS(name, test)                                                                        \
  CUPORT_OF_PAIRS(bool, both##2, test(left.x, right.x) && test(left.y, right.y))
#define CUPORT_EXTREME(name, pair, greatest, nan_wins)                                             \
  CUPORT_DEFINE(CUPORT_OF_TWO Half, name, (Left left, Right right),                                \
                stand_in::extreme<Half>(left, right, greatest, nan_wins))                          \
  CUPORT_OF_PAIRS(Pair, pair, Pair(cuport::name(left.x, right.x), cuport::name(left.y, right.y)))

CUPORT_DEFINE(CUPORT_OF_TWO bool, hne, (Left left, Right right),
              stand_in::ordered_unequal<Half>(left, right))
CUPORT_DEFINE(template <class Value> CUPORT_HOST_DEVICE int, hisinf, (Value value),
              stand_in::infinity_sign<stand_in::HalfOf<Value>>(value))
CUPORT_DEFINE(template <class Pair> CUPORT_HOST_DEVICE Pair, hisnan2, (Pair pair),
              stand_in::truths<Pair>(__hisnan(pair.x), __hisnan(pair.y)))

CUPORT_MASK(heq, __heq)
CUPORT_MASK(hle, __hle)
CUPORT_MASK(hge, __hge)
CUPORT_MASK(hlt, __hlt)
CUPORT_MASK(hgt, __hgt)
CUPORT_TRUTHS(hgt, __hgt)
CUPORT_ALL_FORMS(hne, hbne, stand_in::ordered_unequal)
CUPORT_ALL_FORMS(hequ, hbequ, __hequ)
CUPORT_ALL_FORMS(hneu, hbneu, __hneu)
CUPORT_ALL_FORMS(hleu, hbleu, __hleu)
CUPORT_ALL_FORMS(hgeu, hbgeu, __hgeu)
CUPORT_ALL_FORMS(hltu, hbltu, __hltu)
CUPORT_ALL_FORMS(hgtu, hbgtu, __hgtu)

CUPORT_EXTREME(hmax, hmax2, true, false)
CUPORT_EXTREME(hmin, hmin2, false, false)
CUPORT_EXTREME(hmax_nan, hmax2_nan, true, true)
CUPORT_EXTREME(hmin_nan, hmin2_nan, false, true)

#undef CUPORT_EXTREME
#undef CUPORT_ALL_FORMS
#undef CUPORT_TRUTHS
#undef CUPORT_MASK
#undef CUPORT_OF_PAIRS
#undef CUPORT_OF_TWO

} // namespace cuport
}
#endif

#endif
