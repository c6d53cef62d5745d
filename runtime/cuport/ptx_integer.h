// SPDX-License-Identifier: MIT
// PTX's integer arithmetic. It wraps, so it is done on unsigned bits.
#ifndef CUPORT_PTX_INTEGER_H
#define CUPORT_PTX_INTEGER_H

#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

namespace detail {

template <class Value> using Long = If<std::is_signed<Value>::value, long long, unsigned long long>;

// What mul and mad give: twice as wide under `wide`.
template <class Value, Modifier... how>
using Product =
    If<has<how...>(wide),
       If<sizeof(Value) == 2, If<std::is_signed<Value>::value, int, unsigned>, Long<Value>>, Value>;

template <class Value> CUPORT_DEVICE unsigned long long high_half(Value first, Value second) {
  return bits_of(first) * bits_of(second) >> width<Value>() % 64;
}

template <class Value> CUPORT_DEVICE unsigned long long high_64(Value first, Value second) {
  return std::is_signed<Value>::value ? __mul64hi(first, second) : __umul64hi(first, second);
}

} // namespace detail

template <class Value, Modifier... how>
CUPORT_DEVICE Reg<Value> add(Reg<Value> first, Reg<Value> second) {
  const auto sum = detail::bits_of(first.value) + detail::bits_of(second.value);
  return has<how...>(sat) ? detail::clamped<Value>((long long)sum) : Value(sum);
}

template <class Value, Modifier... how>
CUPORT_DEVICE Reg<Value> sub(Reg<Value> first, Reg<Value> second) {
  const auto difference = detail::bits_of(first.value) - detail::bits_of(second.value);
  return has<how...>(sat) ? detail::clamped<Value>((long long)difference) : Value(difference);
}

template <class Value, Modifier part>
CUPORT_DEVICE Reg<detail::Product<Value, part>> mul(Reg<Value> first, Reg<Value> second) {
  if (part != hi)
    return detail::bits_of(first.value) * detail::bits_of(second.value);
  return sizeof(Value) == 8 ? detail::high_64(first.value, second.value)
                            : detail::high_half(first.value, second.value);
}

template <class Value, Modifier part>
CUPORT_DEVICE Reg<detail::Product<Value, part>> mad(Reg<Value> first, Reg<Value> second,
                                                    Reg<detail::Product<Value, part>> addend) {
  return ptx::add<detail::Product<Value, part>>(ptx::mul<Value, part>(first, second), addend);
}

template <class Value, Modifier part>
CUPORT_DEVICE Reg<Value> mul24(Reg<Value> first, Reg<Value> second) {
  const long long one = Value(unsigned(first.value) << 8) >> 8,
                  two = Value(unsigned(second.value) << 8) >> 8;
  return one * two >> (part == hi ? 16 : 0);
}

template <class Value, Modifier part, Modifier... how>
CUPORT_DEVICE Reg<Value> mad24(Reg<Value> first, Reg<Value> second, Reg<Value> addend) {
  return ptx::add<Value, how...>(ptx::mul24<Value, part>(first, second), addend);
}

template <class Value> CUPORT_DEVICE Reg<Value> neg(Reg<Value> source) {
  return ptx::sub<Value>(0, source);
}

template <class Value> CUPORT_DEVICE Reg<Value> magnitude(Reg<Value> source) {
  return source.value < 0 ? ptx::neg(source) : source;
}

// PTX leaves the value of a division by zero open, but unlike C++ it does not make it undefined.
template <class Value> CUPORT_DEVICE Reg<Value> quotient(Reg<Value> dividend, Reg<Value> divisor) {
  if (std::is_signed<Value>::value && divisor.value == Value(-1))
    return ptx::neg(dividend);
  return divisor.value ? Value(dividend.value / divisor.value) : Value(-1);
}

template <class Value> CUPORT_DEVICE Reg<Value> rem(Reg<Value> dividend, Reg<Value> divisor) {
  return ptx::sub(dividend, ptx::mul<Value, lo>(ptx::quotient(dividend, divisor), divisor));
}

template <class Value> CUPORT_DEVICE Reg<Value> minimum(Reg<Value> first, Reg<Value> second) {
  return first.value < second.value ? first : second;
}
template <class Value> CUPORT_DEVICE Reg<Value> maximum(Reg<Value> first, Reg<Value> second) {
  return first.value > second.value ? first : second;
}

template <class Value>
CUPORT_DEVICE Reg<Value> sad(Reg<Value> first, Reg<Value> second, Reg<Value> total) {
  return ptx::add(total, ptx::sub(ptx::maximum(first, second), ptx::minimum(first, second)));
}

template <class Target, class Source, Modifier... how>
CUPORT_DEVICE Reg<Target> resize(Reg<Source> source) {
  return has<how...>(sat) ? detail::clamped<Target>(source.value) : Target(source.value);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
