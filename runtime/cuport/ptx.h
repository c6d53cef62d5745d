// SPDX-License-Identifier: MIT
// What ported inline PTX is written in. `add.sat.s32 d, a, b` becomes `d = add<int, sat>(a, b)`:
// the type suffixes and then the modifiers are template arguments. As in PTX a register is only
// bits, so arguments and results pass through Reg, which reinterprets them. The instructions are in
// ptx_*.h.
#ifndef CUPORT_PTX_H
#define CUPORT_PTX_H

#include "detail/platform.h"

#ifdef CUPORT_DEVICE_COMPILER
#ifdef CUPORT_AMD
#include <hip/hip_runtime.h>
#endif

extern "C++" {
#include <type_traits>

namespace cuport {
namespace ptx {

// Not plain u64 and its kin, which programs often define as macros.
using u8_type = unsigned char;
using s8_type = signed char;
using u16_type = unsigned short;
using u64_type = unsigned long long;
using s64_type = long long;

// clang-format off
enum Modifier {
  rn, rz, rm, rp, rni, rzi, rmi, rpi, ftz, sat, approx,
  lo, hi, wide, left, right, clamp, wrap, shiftamt, f4e, b4e, rc8, ecl, ecr, rc16,
  eq, ne, lt, le, gt, ge, ls, hs, equ, neu, ltu, leu, gtu, geu, ordered, unordered,
  plus, least, greatest, bit_and, bit_or, bit_xor, inc, dec, exch, count,
  up, down, bfly, idx, all, any, uni, ballot,
  v2, v4, shared, local, nc, cg, cs, coherent, acquire, release, acq_rel, cta, sys,
  m8n8k4, m8n8k8, m8n8k16, m8n8k32, m16n8k4, m16n8k8, m16n8k16, m16n8k32, m16n8k64,
  satfinite, packed, x2, x4, trans,
};
// clang-format on

template <Modifier... given> CUPORT_HOST_DEVICE constexpr bool has(Modifier wanted) {
  const bool found[] = {false, (given == wanted)...};
  for (bool each : found)
    if (each)
      return true;
  return false;
}

// The one of those given that lies in this stretch of the list.
template <Modifier... given>
CUPORT_HOST_DEVICE constexpr Modifier among(Modifier first, Modifier last) {
  const Modifier all[] = {given...};
  for (Modifier each : all)
    if (first <= each && each <= last)
      return each;
  return last;
}

// Which of the `known` strings the macros in an asm statement's text gave; -1 for none.
template <class... Known> CUPORT_HOST_DEVICE constexpr int form(const char *given, Known... known) {
  const char *const all[] = {known...};
  for (int index = 0; index < int(sizeof...(Known)); index++)
    for (int at = 0; all[index][at] == given[at]; at++)
      if (!given[at])
        return index;
  return -1;
}

namespace detail {

template <bool condition, class Yes, class No>
using If = typename std::conditional<condition, Yes, No>::type;
template <class Value> using Unsigned = typename std::make_unsigned<Value>::type;
template <class Value> CUPORT_HOST_DEVICE constexpr unsigned width() { return 8 * sizeof(Value); }

template <class Target, class Source> CUPORT_DEVICE Target same_bits(Source source) {
  static_assert(sizeof(Target) == sizeof(Source), "sizes differ");
  Target target;
  __builtin_memcpy(static_cast<void *>(&target), &source, sizeof target);
  return target;
}

// Integers are extended by their own sign.
template <class Value> CUPORT_DEVICE unsigned long long bits_of(Value value) {
  return (unsigned long long)value;
}
CUPORT_DEVICE unsigned long long bits_of(float value) { return same_bits<unsigned>(value); }
CUPORT_DEVICE unsigned long long bits_of(double value) {
  return same_bits<unsigned long long>(value);
}

template <class Value> CUPORT_DEVICE Value from_bits(unsigned long long bits) {
  return (Value)bits;
}
template <> CUPORT_DEVICE float from_bits(unsigned long long bits) {
  return same_bits<float>(unsigned(bits));
}
template <> CUPORT_DEVICE double from_bits(unsigned long long bits) {
  return same_bits<double>(bits);
}

// The value of that type which is nearest. `value` fits a long long or is unsigned.
template <class Target, class Source> CUPORT_DEVICE Target clamped(Source value) {
  const auto highest = ~0ULL >> (64 - width<Target>() + std::is_signed<Target>::value);
  const long long lowest = std::is_signed<Target>::value ? (long long)~highest : 0;
  if (std::is_signed<Source>::value && (long long)value < 0)
    return Target((long long)value < lowest ? lowest : (long long)value);
  return Target(bits_of(value) > highest ? highest : bits_of(value));
}

} // namespace detail

template <class Value> struct Reg {
  Value value;

  // The conversions are not forced inline: unoptimised, each copy would have stack slots of its
  // own, and a kernel with thousands of instructions would pass the limit of a frame's size.
  template <class Given>
  __device__ Reg(Given given) : value(detail::from_bits<Value>(detail::bits_of(given))) {}

  // A decimal constant is a double, whatever the instruction's type.
  CUPORT_DEVICE Reg(double given)
      : value(std::is_same<Value, float>::value ? Reg(float(given)).value
                                                : Reg(detail::bits_of(given)).value) {}

  // {low, high} and {a, b, c, d} pack equal parts.
  template <class Low, class High>
  CUPORT_DEVICE Reg(Low low, High high) : Reg(joined<4 * sizeof(Value)>(low, high)) {}
  template <class First, class Second, class Third, class Fourth>
  CUPORT_DEVICE Reg(First first, Second second, Third third, Fourth fourth)
      : Reg(joined<2 * sizeof(Value)>(first, second), joined<2 * sizeof(Value)>(third, fourth)) {}

  template <class Wanted> __device__ operator Wanted() const {
    return detail::from_bits<Wanted>(detail::bits_of(value));
  }

  CUPORT_DEVICE Reg<unsigned long long> part(unsigned index, unsigned parts) const {
    const unsigned bits = detail::width<Value>() / parts;
    return detail::bits_of(value) >> bits * index & ~(~0ULL << bits);
  }

private:
  template <unsigned bits, class Low, class High>
  static CUPORT_DEVICE unsigned long long joined(Low low, High high) {
    return (detail::bits_of(low) & ~(~0ULL << bits)) | detail::bits_of(high) << bits;
  }
};

// The result of an instruction whose destination may be written `value|flag`.
template <class Value> struct Flagged {
  Reg<Value> result;
  bool flag;

  template <class Wanted> __device__ operator Wanted() const { return result; }
  CUPORT_DEVICE Reg<Value> part(unsigned index, unsigned) const {
    return index ? Reg<Value>(flag) : result;
  }
};

// The destination `_`.
struct Sink {
  template <class Value> CUPORT_DEVICE Sink &operator=(Value) { return *this; }
};

// Gives each of several destinations its part of a result.
template <class Result, class... Destinations>
CUPORT_DEVICE void split(Result result, Destinations &&...destinations) {
  unsigned index = 0;
  const int in_order[] = {(destinations = result.part(index++, sizeof...(Destinations)), 0)...};
  (void)in_order;
}

template <class Value> CUPORT_DEVICE Reg<Value> mov(Reg<Value> source) { return source; }

template <class Value>
CUPORT_DEVICE Reg<Value> selp(Reg<Value> first, Reg<Value> second, bool choice) {
  return choice ? first.value : second.value;
}

template <class Value, class Sign>
CUPORT_DEVICE Reg<Value> slct(Reg<Value> first, Reg<Value> second, Reg<Sign> sign) {
  return sign.value >= 0 ? first.value : second.value;
}

namespace detail {

template <Modifier... how, class Value> CUPORT_DEVICE bool compare(Value first, Value second) {
  const bool below = first < second, same = first == second, above = first > second;
  if (!below && !same && !above)
    return has<how...>(equ) || has<how...>(neu) || has<how...>(ltu) || has<how...>(leu) ||
           has<how...>(gtu) || has<how...>(geu) || has<how...>(unordered);
  const bool or_equal = has<how...>(le) || has<how...>(ls) || has<how...>(leu);
  const bool or_above = has<how...>(ge) || has<how...>(hs) || has<how...>(geu);
  if (has<how...>(ordered) || (same ? or_equal || or_above : has<how...>(ne) || has<how...>(neu)))
    return true;
  return same    ? has<how...>(eq) || has<how...>(equ)
         : below ? or_equal || has<how...>(lt) || has<how...>(lo) || has<how...>(ltu)
                 : or_above || has<how...>(gt) || has<how...>(hi) || has<how...>(gtu);
}

template <Modifier... how> CUPORT_DEVICE bool combine(bool first, bool second) {
  return has<how...>(bit_and)  ? first && second
         : has<how...>(bit_or) ? first || second
                               : first != second;
}

} // namespace detail

template <class Value, Modifier... how>
CUPORT_DEVICE Flagged<bool> setp(Reg<Value> first, Reg<Value> second, bool other = false) {
  const bool holds = detail::compare<how...>(first.value, second.value);
  return {detail::combine<how...>(holds, other), detail::combine<how...>(!holds, other)};
}

template <class Result, class Value, Modifier... how>
CUPORT_DEVICE Reg<Result> set(Reg<Value> first, Reg<Value> second, bool other = false) {
  const Result truth = Result(std::is_integral<Result>::value ? -1 : 1);
  return ptx::setp<Value, how...>(first, second, other).result.value ? truth : Result(0);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
