// SPDX-License-Identifier: MIT
// PTX's logic, shifts, bit fields and byte permutes. Counts past a register's width are defined.
#ifndef CUPORT_PTX_BITS_H
#define CUPORT_PTX_BITS_H

#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

#define CUPORT_PTX_LOGIC(name, symbol)                                                             \
  template <class Value> CUPORT_DEVICE Reg<Value> name(Reg<Value> first, Reg<Value> second) {      \
    return first.value symbol second.value;                                                        \
  }
CUPORT_PTX_LOGIC(both, &)
CUPORT_PTX_LOGIC(either, |)
CUPORT_PTX_LOGIC(differing, ^)
#undef CUPORT_PTX_LOGIC

template <class Value> CUPORT_DEVICE Reg<Value> inverse(Reg<Value> source) {
  return source.value ^ Value(-1);
}
template <class Value> CUPORT_DEVICE Reg<Value> cnot(Reg<Value> source) {
  return source.value == 0;
}

namespace detail {
// Bits 0 to 3 of `terms` choose among 1, right, left and their product.
template <class Value> CUPORT_DEVICE Value products(Value left, Value right, unsigned terms) {
  const Value one = Value(0) - Value(terms & 1), of_right = Value(0) - Value(terms >> 1 & 1);
  const Value of_left = Value(0) - Value(terms >> 2 & 1), both = Value(0) - Value(terms >> 3 & 1);
  return one ^ (right & of_right) ^ (left & (of_left ^ (right & both)));
}
} // namespace detail

// Bit n of the table is the result where the three inputs spell n. It is turned into an
// exclusive or of products, which folds to a few instructions; clang does not reduce an or of rows.
// Hash kernels have thousands of these. So that they still compile unoptimised, it is not forced
// inline, and it converts its operands itself.
template <class Value, class First, class Second, class Third>
__device__ inline Reg<Value> lop3(First first, Second second, Third third, unsigned table) {
  const Value left = Reg<Value>(second).value, right = Reg<Value>(third).value;
  table ^= (table & 0x55) << 1;
  table ^= (table & 0x33) << 2;
  table ^= (table & 0x0f) << 4;
  return Value(detail::products(left, right, table) ^
               (Reg<Value>(first).value & detail::products(left, right, table >> 4)));
}

template <class Value> CUPORT_DEVICE Reg<Value> shl(Reg<Value> source, unsigned by) {
  return by < detail::width<Value>() ? detail::bits_of(source.value) << by : 0;
}

template <class Value> CUPORT_DEVICE Reg<Value> shr(Reg<Value> source, unsigned by) {
  const unsigned last = detail::width<Value>() - 1;
  return by <= last ? source.value >> by : source.value >> last >> 1;
}

template <class Value, Modifier... how>
CUPORT_DEVICE Reg<Value> shf(Reg<Value> low, Reg<Value> high, unsigned by) {
  const auto pair = Reg<unsigned long long>(low.value, high.value).value;
  const unsigned shift = has<how...>(wrap) ? by & 31 : by < 32 ? by : 32;
  return has<how...>(left) ? pair << shift >> 32 : pair >> shift;
}

namespace detail {

template <class Value> CUPORT_DEVICE Unsigned<Value> low_bits(unsigned length) {
  return ~ptx::shl<Unsigned<Value>>(~0ULL, length).value;
}

// The 32-bit instructions read only the low byte of a position or a length.
template <class Value> CUPORT_DEVICE unsigned field(unsigned number) {
  return sizeof(Value) == 4 ? number & 255 : number;
}

// The low bits, extended as the type's sign says.
template <class Value> CUPORT_DEVICE Value extended(Value value, unsigned length) {
  const Unsigned<Value> mask = low_bits<Value>(length), top = mask ^ mask >> 1;
  return Value(std::is_signed<Value>::value && value & top ? value | ~mask : value & mask);
}

} // namespace detail

template <class Value>
CUPORT_DEVICE Reg<Value> bfe(Reg<Value> source, unsigned position, unsigned length) {
  return detail::extended(ptx::shr(source, detail::field<Value>(position)).value,
                          detail::field<Value>(length));
}

template <class Value>
CUPORT_DEVICE Reg<Value> bfi(Reg<Value> field, Reg<Value> base, unsigned position,
                             unsigned length) {
  position = detail::field<Value>(position);
  const Value mask =
      ptx::shl<Value>(detail::low_bits<Value>(detail::field<Value>(length)), position).value;
  return (base.value & ~mask) | (ptx::shl(field, position).value & mask);
}

template <class Value, Modifier how>
CUPORT_DEVICE Reg<Value> szext(Reg<Value> source, unsigned length) {
  return detail::extended(source.value, how == wrap ? length & 31 : length);
}

template <class Value, Modifier how>
CUPORT_DEVICE Reg<Value> bmsk(unsigned position, unsigned length) {
  const unsigned kept = how == wrap ? 31 : ~0U;
  return ptx::shl<Value>(detail::low_bits<Value>(length & kept), position & kept);
}

template <class Value> CUPORT_DEVICE Reg<unsigned> popc(Reg<Value> source) {
  return __popcll(source.value);
}

template <class Value> CUPORT_DEVICE Reg<unsigned> clz(Reg<Value> source) {
  return sizeof(Value) == 4 ? __clz(int(source.value)) : __clzll((long long)source.value);
}

template <class Value> CUPORT_DEVICE Reg<Value> brev(Reg<Value> source) {
  return sizeof(Value) == 4 ? __brev(unsigned(source.value)) : __brevll(source.value);
}

// The highest bit that differs from the sign.
template <class Value, Modifier... how> CUPORT_DEVICE Reg<unsigned> bfind(Reg<Value> source) {
  const Value bits = source.value ^ ptx::shr(source, ~0U).value;
  const unsigned zeros = ptx::clz<Value>(bits).value;
  return bits == 0 ? ~0U : has<how...>(shiftamt) ? zeros : detail::width<Value>() - 1 - zeros;
}

namespace detail {

// Which of the eight bytes a mode puts in a place.
template <Modifier mode> CUPORT_DEVICE unsigned byte_for(unsigned place, unsigned selector) {
  return mode == f4e   ? selector + place
         : mode == b4e ? (selector - place) & 7
         : mode == rc8 ? selector
         : mode == ecl ? (place > selector ? place : selector)
         : mode == ecr ? (place < selector ? place : selector)
                       : (selector & 1) * 2 + (place & 1);
}

} // namespace detail

// Four bits choose each byte; the highest of them asks for the byte's sign instead.
template <class Value>
CUPORT_DEVICE Reg<Value> prmt(Reg<Value> low, Reg<Value> high, unsigned selectors) {
  const auto bytes = Reg<unsigned long long>(low.value, high.value).value;
  unsigned result = 0;
#pragma unroll
  for (unsigned place = 0; place < 4; place++, selectors >>= 4) {
    const unsigned byte = bytes >> 8 * (selectors & 7) & 255;
    result |= (selectors & 8 ? (byte >> 7) * 255 : byte) << 8 * place;
  }
  return result;
}

template <class Value, Modifier mode>
CUPORT_DEVICE Reg<Value> prmt(Reg<Value> low, Reg<Value> high, unsigned selector) {
  unsigned selectors = 0;
#pragma unroll
  for (unsigned place = 0; place < 4; place++)
    selectors |= detail::byte_for<mode>(place, selector & 3) << 4 * place;
  return ptx::prmt<Value>(low, high, selectors);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
