// SPDX-License-Identifier: MIT
// Arithmetic rounded toward zero, down or up, exactly. Each operation computes the nearest result
// and the sign of what that left out, then steps to the neighbouring number if the mode asks for
// it. Doubles are scaled to about 1 first, so that the remainder cannot underflow. Floats are
// computed as doubles and narrowed in the same direction, which is the same as rounding once.
#ifndef CUPORT_DIRECTED_H
#define CUPORT_DIRECTED_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_STAND_INS
namespace stand_in {

CUPORT_DEVICE bool is_finite(double value) {
  return bit_cast<unsigned long long>(value) << 1 < 0xffe0000000000000ull;
}

// `rest` has the sign of the exact result less `nearest`; zero and NaN mean that nothing is left.
template <class Real> CUPORT_DEVICE Real settle(Real nearest, double rest, Rounding mode) {
  const Bits<Real> bits = bit_cast<Bits<Real>>(nearest);
  const bool negative = bits >> (8 * sizeof bits - 1);
  const bool outward = mode == (negative ? Rounding::rd : Rounding::ru);
  const double beyond = negative ? -rest : rest;
  return bit_cast<Real>(outward ? bits + (beyond > 0) : bits - (beyond < 0));
}

CUPORT_DEVICE float narrow(double value, Rounding mode) {
  const float nearest = opaque(float(value));
  return settle(nearest, value - double(nearest), mode);
}

// Adds `term` to `sum` and returns what rounding lost.
CUPORT_DEVICE double accumulate(double &sum, double term) {
  const bool ordered = __builtin_fabs(sum) >= __builtin_fabs(term);
  const double larger = opaque(ordered ? sum : term), smaller = opaque(ordered ? term : sum);
  sum = opaque(larger + smaller);
  return smaller - opaque(sum - larger);
}

// Terms that cancel give -0 when rounding down and +0 otherwise, so down is done as the mirror of
// up.
CUPORT_DEVICE double mirrored(double value, Rounding mode) {
  return mode == Rounding::rd ? opaque(-value) : value;
}

CUPORT_DEVICE double sum(double left, double right, Rounding mode) {
  double nearest = mirrored(left, mode);
  const double rest = accumulate(nearest, mirrored(right, mode));
  return settle(mirrored(nearest, mode), mirrored(rest, mode), mode);
}

// A number as fraction * 2^exponent, with the fraction's size in [0.5, 1) if it is finite and not
// 0.
struct Split {
  int exponent = 0;
  double fraction;
  CUPORT_DEVICE explicit Split(double value) : fraction((::frexp)(value, &exponent)) {}
};

CUPORT_DEVICE double scaled(double value, int exponent) { return (::ldexp)(value, exponent); }

CUPORT_DEVICE double product(double left, double right, Rounding mode) {
  const double nearest = opaque(left * right);
  const Split one(left), two(right);
  const double near_one = scaled(nearest, -one.exponent - two.exponent);
  return settle(nearest, __builtin_fma(one.fraction, two.fraction, -near_one), mode);
}

CUPORT_DEVICE double quotient(double left, double right, Rounding mode) {
  const double nearest = opaque(left / right);
  const Split one(left), two(right);
  const double near_one = scaled(nearest, two.exponent - one.exponent);
  const double rest = __builtin_fma(-near_one, two.fraction, one.fraction);
  return settle(nearest, right < 0 ? -rest : rest, mode);
}

CUPORT_DEVICE double root(double value, Rounding mode) {
  const double nearest = opaque(__builtin_sqrt(value));
  const Split side(nearest);
  const double square = scaled(value, -2 * side.exponent);
  return settle(nearest, __builtin_fma(-side.fraction, side.fraction, square), mode);
}

// The sign of left * right + addend - nearest, for finite arguments and a product that is not zero.
CUPORT_DEVICE double fused_rest(double left, double right, double addend, double nearest) {
  const Split one(left), two(right), three(addend);
  const int scale = one.exponent + two.exponent, gap = three.exponent - scale;
  const int far = 200; // Beyond this gap the smaller term counts by its sign alone.
  double high = opaque(one.fraction * two.fraction);
  if (addend != 0 && gap > far)
    return high;
  // The exact sum, as parts that do not overlap: the largest that is not zero has its sign.
  double low = __builtin_fma(one.fraction, two.fraction, -high);
  double top = scaled(three.fraction, gap < -far ? -far : gap);
  low = accumulate(top, low);
  high = accumulate(top, high);
  double rest = -scaled(nearest, -scale);
  low = accumulate(rest, low);
  high = accumulate(rest, high);
  top = accumulate(rest, top);
  return rest != 0 ? rest : top != 0 ? top : high != 0 ? high : low;
}

CUPORT_DEVICE double fused(double left, double right, double addend, Rounding mode) {
  const double nearest =
      mirrored(opaque(__builtin_fma(mirrored(left, mode), right, mirrored(addend, mode))), mode);
  if (left == 0 || right == 0 || !is_finite(left) || !is_finite(right) || !is_finite(addend))
    return nearest;
  return settle(nearest, is_finite(nearest) ? fused_rest(left, right, addend, nearest) : -nearest,
                mode);
}

} // namespace stand_in
#endif

// A product of floats is exact as a double. Their quotient or root is either a float or further
// from every float than a double's rounding error.
#define CUPORT_DIRECTED_FLOAT(mode, name, parameters, ...)                                         \
  CUPORT_DEFINE(CUPORT_DEVICE float, name##_##mode, parameters,                                    \
                stand_in::narrow(__VA_ARGS__, stand_in::Rounding::mode))
#define CUPORT_DIRECTED_DOUBLE(mode, name, parameters, operation, ...)                             \
  CUPORT_DEFINE(CUPORT_DEVICE double, name##_##mode, parameters,                                   \
                stand_in::operation(__VA_ARGS__, stand_in::Rounding::mode))
#define CUPORT_DIRECTED(mode)                                                                      \
  CUPORT_DIRECTED_DOUBLE(mode, dadd, (double left, double right), sum, left, right)                \
  CUPORT_DIRECTED_DOUBLE(mode, dsub, (double left, double right), sum, left, -right)               \
  CUPORT_DIRECTED_DOUBLE(mode, dmul, (double left, double right), product, left, right)            \
  CUPORT_DIRECTED_DOUBLE(mode, ddiv, (double left, double right), quotient, left, right)           \
  CUPORT_DIRECTED_DOUBLE(mode, drcp, (double value), quotient, 1.0, value)                         \
  CUPORT_DIRECTED_DOUBLE(mode, dsqrt, (double value), root, value)                                 \
  CUPORT_DIRECTED_DOUBLE(mode, fma, (double left, double right, double addend), fused, left,       \
                         right, addend)                                                            \
  CUPORT_DIRECTED_FLOAT(mode, fadd, (float left, float right), dadd_##mode(left, right))           \
  CUPORT_DIRECTED_FLOAT(mode, fsub, (float left, float right), dsub_##mode(left, right))           \
  CUPORT_DIRECTED_FLOAT(mode, fmul, (float left, float right), double(left) * right)               \
  CUPORT_DIRECTED_FLOAT(mode, fdiv, (float left, float right), double(left) / right)               \
  CUPORT_DIRECTED_FLOAT(mode, frcp, (float value), 1.0 / value)                                    \
  CUPORT_DIRECTED_FLOAT(mode, fsqrt, (float value), __builtin_sqrt(double(value)))                 \
  CUPORT_DIRECTED_FLOAT(mode, fmaf, (float left, float right, float addend),                       \
                        dadd_##mode(double(left) * right, addend))

CUPORT_DIRECTED(rz)
CUPORT_DIRECTED(rd)
CUPORT_DIRECTED(ru)

#undef CUPORT_DIRECTED
#undef CUPORT_DIRECTED_DOUBLE
#undef CUPORT_DIRECTED_FLOAT

} // namespace cuport
}
#endif

#endif
