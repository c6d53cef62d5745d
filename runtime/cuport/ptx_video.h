// SPDX-License-Identifier: MIT
// PTX's video instructions, on whole words (vadd) or on each half or byte (vadd2, vadd4), and its
// dot products. Every lane is widened by its own operand's sign, so no intermediate result
// overflows.
#ifndef CUPORT_PTX_VIDEO_H
#define CUPORT_PTX_VIDEO_H

#include "dot.h"
#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

namespace detail {

template <class Word, unsigned lanes> CUPORT_DEVICE long long lane(Word word, unsigned index) {
  const unsigned bits = 32 / lanes;
  return Word(unsigned(word) << (32 - bits - bits * index)) >> (32 - bits);
}

template <class Word, unsigned lanes> CUPORT_DEVICE long long saturated(long long value) {
  const long long size = 1LL << 32 / lanes, lowest = std::is_signed<Word>::value ? -size / 2 : 0;
  return value < lowest ? lowest : value >= lowest + size ? lowest + size - 1 : value;
}

// The lanes are merged into a word, or else combined with `other` by the secondary operation.
template <class Result, unsigned lanes, Modifier... how, class First, class Second, class Operation>
CUPORT_DEVICE unsigned video(First first, Second second, Result other, Operation operation) {
  long long total = other;
  unsigned merged = 0;
#pragma unroll
  for (unsigned index = 0; index < lanes; index++) {
    long long value =
        operation(lane<First, lanes>(first, index), lane<Second, lanes>(second, index));
    value = has<how...>(sat) ? saturated<Result, lanes>(value) : value;
    merged |= (unsigned(value) & ~0U >> (32 - 32 / lanes)) << 32 / lanes * index;
    total = has<how...>(plus)                               ? total + value
            : (Result(value) < total) == has<how...>(least) ? Result(value)
                                                            : total;
  }
  return has<how...>(plus) || has<how...>(least) || has<how...>(greatest) ? unsigned(total)
                                                                          : merged;
}

template <Modifier... how> CUPORT_DEVICE unsigned shift_count(long long by) {
  return unsigned(has<how...>(wrap) ? by & 31 : by < 32 ? by : 32);
}

} // namespace detail

#define CUPORT_PTX_VIDEO(name, lanes, ...)                                                         \
  template <class Result, class First, class Second, Modifier... how>                              \
  CUPORT_DEVICE Reg<Result> name(Reg<First> first, Reg<Second> second, Reg<Result> other = 0) {    \
    return detail::video<Result, lanes, how...>(                                                   \
        first.value, second.value, other.value,                                                    \
        [](long long one, long long two) -> long long { return __VA_ARGS__; });                    \
  }
#define CUPORT_PTX_SIMD(name, ...)                                                                 \
  CUPORT_PTX_VIDEO(name##2, 2, __VA_ARGS__) CUPORT_PTX_VIDEO(name##4, 4, __VA_ARGS__)
#define CUPORT_PTX_ANY_WIDTH(name, ...)                                                            \
  CUPORT_PTX_VIDEO(name, 1, __VA_ARGS__) CUPORT_PTX_SIMD(name, __VA_ARGS__)
#define CUPORT_PTX_COMPARE(name, lanes)                                                            \
  template <class First, class Second, Modifier... how>                                            \
  CUPORT_DEVICE Reg<unsigned> name(Reg<First> first, Reg<Second> second, int other = 0) {          \
    return detail::video<int, lanes, how...>(                                                      \
        first.value, second.value, other,                                                          \
        [](long long one, long long two) { return detail::compare<how...>(one, two); });           \
  }

CUPORT_PTX_ANY_WIDTH(vadd, one + two)
CUPORT_PTX_ANY_WIDTH(vsub, one - two)
CUPORT_PTX_ANY_WIDTH(vabsdiff, one > two ? one - two : two - one)
CUPORT_PTX_ANY_WIDTH(vmin, one < two ? one : two)
CUPORT_PTX_ANY_WIDTH(vmax, one > two ? one : two)
CUPORT_PTX_SIMD(vavrg, (one + two + (one + two >= 0)) >> 1)
CUPORT_PTX_VIDEO(vshl, 1, unsigned(detail::bits_of(one) << detail::shift_count<how...>(two)))
CUPORT_PTX_VIDEO(vshr, 1, one >> detail::shift_count<how...>(two))
CUPORT_PTX_COMPARE(vset, 1)
CUPORT_PTX_COMPARE(vset2, 2)
CUPORT_PTX_COMPARE(vset4, 4)

#undef CUPORT_PTX_COMPARE
#undef CUPORT_PTX_ANY_WIDTH
#undef CUPORT_PTX_SIMD
#undef CUPORT_PTX_VIDEO

namespace detail {

template <unsigned lanes, class First, class Second>
CUPORT_DEVICE unsigned dot(First first, Second bytes, unsigned total) {
#pragma unroll
  for (unsigned index = 0; index < lanes; index++)
    total += unsigned(lane<First, lanes>(first, index) * lane<Second, 4>(bytes, index));
  return total;
}

} // namespace detail

template <class Part, class Source, Modifier... how>
CUPORT_DEVICE Reg<unsigned> cvt_pack(Reg<Source> high, Reg<Source> low) {
  using Bits = detail::Unsigned<Part>;
  return unsigned(Bits(detail::clamped<Part>(high.value))) << detail::width<Part>() |
         Bits(detail::clamped<Part>(low.value));
}

// The earlier parts move up to make room for the two new ones.
template <class Part, class Source, class Word, Modifier... how>
CUPORT_DEVICE Reg<unsigned> cvt_pack(Reg<Source> high, Reg<Source> low, Reg<Word> earlier) {
  return earlier.value << 2 * detail::width<Part>() | cvt_pack<Part, Source>(high, low).value;
}

template <class First, class Second>
CUPORT_DEVICE Reg<unsigned> dp4a(Reg<First> first, Reg<Second> second, unsigned total) {
  if (std::is_same<First, Second>::value)
    return cuport::dp4a(first.value, First(second.value), First(total));
  return detail::dot<4>(first.value, second.value, total);
}

template <class First, class Second, Modifier part>
CUPORT_DEVICE Reg<unsigned> dp2a(Reg<First> first, Reg<Second> second, unsigned total) {
  return detail::dot<2>(first.value, second.value >> (part == hi ? 16 : 0), total);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
