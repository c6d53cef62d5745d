// SPDX-License-Identifier: MIT
// Arithmetic on __half and bfloat16 values and pairs that HIP lacks or gets wrong: unfused (_rn),
// clamped to [0, 1] with NaN as 0 (_sat), clamped below at 0 (_relu), complex, and tanh.
#ifndef CUPORT_HALF_MATH_H
#define CUPORT_HALF_MATH_H

#include "detail/arithmetic/half_format.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

// Positive numbers are ordered as their bits are; negative ones and NaN have bits beyond
// infinity's.
template <class Half> CUPORT_HOST_DEVICE Half unit_clamp(Half value) {
  typedef Layout<Half> Form;
  const unsigned bits = bit_cast<unsigned short>(value), one = Form::one;
  return from_bits<Half>(bits > Form::infinity ? 0 : bits > one ? one : bits);
}

template <class Half> CUPORT_HOST_DEVICE Half rectify(Half value) {
  if (__hisnan(value))
    return from_bits<Half>(Layout<Half>::not_a_number);
  return bit_cast<short>(value) < 0 ? from_bits<Half>(0) : value;
}

template <class Pair> CUPORT_HOST_DEVICE Pair unit_clamp2(Pair pair) {
  return Pair(unit_clamp(pair.x), unit_clamp(pair.y));
}
template <class Pair> CUPORT_HOST_DEVICE Pair rectify2(Pair pair) {
  return Pair(rectify(pair.x), rectify(pair.y));
}

} // namespace stand_in
#endif

#define CUPORT_ARITHMETIC(name)                                                                    \
  CUPORT_OF_TWO(name##_rn, stand_in::opaque(__##name(stand_in::opaque<Half>(left),                 \
                                                     stand_in::opaque<Half>(right))))              \
  CUPORT_OF_TWO(name##_sat, stand_in::unit_clamp(__##name(Half(left), Half(right))))               \
  CUPORT_OF_PAIRS(name##2_rn,                                                                      \
                  stand_in::opaque(__##name##2(stand_in::opaque(left), stand_in::opaque(right))))  \
  CUPORT_OF_PAIRS(name##2_sat, stand_in::unit_clamp2(__##name##2(left, right)))
#define CUPORT_OF_TWO(name, ...)                                                                   \
  CUPORT_DEFINE(CUPORT_TWO_VALUES Half, name, (Left left, Right right), __VA_ARGS__)
#define CUPORT_TWO_VALUES                                                                          \
  template <class Left, class Right, class Half = stand_in::HalfOf<Left, Right>> CUPORT_HOST_DEVICE
#define CUPORT_THREE_VALUES                                                                        \
  template <class Left, class Right, class Addend, class Half = stand_in::HalfOf<Left, Right>>     \
  CUPORT_DEVICE
#define CUPORT_OF_PAIRS(name, ...)                                                                 \
  CUPORT_DEFINE(template <class Pair> CUPORT_HOST_DEVICE Pair, name, (Pair left, Pair right),      \
                __VA_ARGS__)
#define CUPORT_OF_THREE_PAIRS(name, ...)                                                           \
  CUPORT_DEFINE(template <class Pair> CUPORT_DEVICE Pair, name,                                    \
                (Pair left, Pair right, Pair addend), __VA_ARGS__)
#define CUPORT_FUSED(suffix, limit)                                                                \
  CUPORT_DEFINE(CUPORT_THREE_VALUES Half, hfma##suffix, (Left left, Right right, Addend addend),   \
                stand_in::limit(__hfma(left, right, addend)))                                      \
  CUPORT_OF_THREE_PAIRS(hfma2##suffix, stand_in::limit##2(__hfma2(left, right, addend)))

CUPORT_ARITHMETIC(hadd)
CUPORT_ARITHMETIC(hsub)
CUPORT_ARITHMETIC(hmul)
CUPORT_FUSED(_sat, unit_clamp)
CUPORT_FUSED(_relu, rectify)
CUPORT_OF_THREE_PAIRS(hcmadd,
                      Pair(__hfma(__hneg(left.y), right.y, __hfma(left.x, right.x, addend.x)),
                           __hfma(left.y, right.x, __hfma(left.x, right.y, addend.y))))

#undef CUPORT_FUSED
#undef CUPORT_OF_THREE_PAIRS
#undef CUPORT_OF_PAIRS
#undef CUPORT_THREE_VALUES
#undef CUPORT_TWO_VALUES
#undef CUPORT_OF_TWO
#undef CUPORT_ARITHMETIC

} // namespace cuport

// Programs written before CUDA had these define their own, so they keep their names and yield.
#ifdef CUPORT_AMD
template <class Value, class Half = cuport::stand_in::HalfOf<Value>>
CUPORT_DEVICE Half htanh(Value value) {
  using namespace cuport::stand_in;
  return from_real<Half>((::tanhf)(widen<Half>(value)), Rounding::rn);
}

template <class Pair> CUPORT_DEVICE Pair h2tanh(Pair pair) {
  return Pair(htanh(pair.x), htanh(pair.y));
}

template <class Value> CUPORT_DEVICE cuport::stand_in::HalfOf<Value> htanh_approx(Value value) {
  return htanh(value);
}

template <class Pair> CUPORT_DEVICE Pair h2tanh_approx(Pair pair) { return h2tanh(pair); }
#endif
}
#endif

#endif
