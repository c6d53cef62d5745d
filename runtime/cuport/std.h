// SPDX-License-Identifier: MIT
// libcu++'s cuda::std for AMD. Ported code keeps its spelling. clang compiles every constexpr
// function of the host's standard library for the device too, and all of <complex>, so cuda::std
// opens onto ::std. The parts named std_*.h then add what ::std lacks in C++14 or has for the host
// alone. This one holds the traits, the utilities and the function objects.
#ifndef CUPORT_STD_H
#define CUPORT_STD_H

#include "detail/arithmetic/limits.h"
#include "detail/libhipcxx.h"

#ifdef CUPORT_HAS_CUDA_STD
#include <cuda/std/cassert>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/ratio>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#if __has_include(<cuda/std/bit>)
#include <cuda/std/bit>
#include <cuda/std/cmath>
#endif
#if __cplusplus >= 201703L && __has_include(<cuda/std/optional>)
#include <cuda/std/optional>
#endif
#if __has_include(<cuda/cmath>)
#include <cuda/cmath>
#endif
#if __has_include(<cuda/functional>)
#include <cuda/functional>
#endif
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#ifdef CUPORT_DEVICE_COMPILER
#include <hip/hip_runtime.h>
#endif
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <ratio>
#include <type_traits>
#include <utility>
#if __cplusplus >= 201703L
#include <optional>
#endif

namespace cuda {
namespace std {
using namespace ::std;

// The standard library's says 0 for every limit of the half types.
template <class Type> struct numeric_limits : ::cuport::detail::NumericLimits<Type> {};

// A temporary comes back by value: rocThrust's iterators keep the result's type, and a reference
// to a temporary doesn't compile there.
struct identity {
  template <class Type> constexpr Type operator()(Type &&value) const noexcept {
    return static_cast<Type &&>(value);
  }
};

#if __cplusplus < 202002L
template <class Type> struct type_identity {
  using type = Type;
};
template <class Type> using type_identity_t = typename type_identity<Type>::type;
template <class Type> using remove_cvref = remove_cv<remove_reference_t<Type>>;
template <class Type> using remove_cvref_t = typename remove_cvref<Type>::type;

template <class Type, class Other = Type> constexpr Type exchange(Type &object, Other &&value) {
  Type old = static_cast<Type &&>(object);
  object = static_cast<Other &&>(value);
  return old;
}

// An object, so that argument-dependent lookup cannot make a call ambiguous with ::std::swap.
constexpr struct swap_function {
  template <class Type> constexpr void operator()(Type &left, Type &right) const {
    left = ::cuda::std::exchange(right, static_cast<Type &&>(left));
  }
  template <class Type, size_t Size>
  constexpr void operator()(Type (&left)[Size], Type (&right)[Size]) const {
    for (size_t at = 0; at < Size; at++)
      (*this)(left[at], right[at]);
  }
} swap{};
#endif

#if __cplusplus < 201703L
template <class...> using void_t = void;
template <bool Value> using bool_constant = integral_constant<bool, Value>;
template <class Left, class Right> constexpr bool is_same_v = is_same<Left, Right>::value;
#endif

template <class To, class From> constexpr To bit_cast(const From &from) noexcept {
  return __builtin_bit_cast(To, from);
}
template <class Word> constexpr int popcount(Word word) noexcept {
  return __builtin_popcountll(word);
}
template <class Word> constexpr int bit_width(Word word) noexcept {
  return word ? 64 - __builtin_clzll(word) : 0;
}
template <class Word> constexpr int countl_zero(Word word) noexcept {
  return numeric_limits<Word>::digits - bit_width(word);
}
template <class Word> constexpr int countr_zero(Word word) noexcept {
  return word ? __builtin_ctzll(word) : numeric_limits<Word>::digits;
}
template <class Word> constexpr int countl_one(Word word) noexcept {
  return countl_zero(Word(~word));
}
template <class Word> constexpr int countr_one(Word word) noexcept {
  return countr_zero(Word(~word));
}
template <class Word> constexpr bool has_single_bit(Word word) noexcept {
  return popcount(word) == 1;
}
template <class Word> constexpr Word bit_floor(Word word) noexcept {
  return word ? Word(Word(1) << (bit_width(word) - 1)) : 0;
}
template <class Word> constexpr Word bit_ceil(Word word) noexcept {
  return word > 1 ? Word(Word(1) << bit_width(Word(word - 1))) : 1;
}
template <class Word> constexpr Word rotl(Word word, int count) noexcept {
  constexpr unsigned mask = numeric_limits<Word>::digits - 1;
  return Word(word << (unsigned(count) & mask) | word >> (-unsigned(count) & mask));
}
template <class Word> constexpr Word rotr(Word word, int count) noexcept {
  return rotl(word, int(-unsigned(count)));
}
} // namespace std
} // namespace cuda
}
#endif

// Older releases of libhipcxx have only cuda::std.
#if defined(__cplusplus) && defined(CUPORT_AMD)
#if !defined(CUPORT_LIBHIPCXX) || !__has_include(<hip/cmath>)
extern "C++" {
#include <type_traits>

namespace cuda {
template <class Type = void> struct maximum {
  constexpr Type operator()(const Type &left, const Type &right) const {
    return left < right ? right : left;
  }
};
template <> struct maximum<void> {
  template <class Left, class Right>
  constexpr auto operator()(const Left &left, const Right &right) const {
    return maximum<::std::common_type_t<Left, Right>>()(left, right);
  }
};

template <class Type = void> struct minimum {
  constexpr Type operator()(const Type &left, const Type &right) const {
    return left < right ? left : right;
  }
};
template <> struct minimum<void> {
  template <class Left, class Right>
  constexpr auto operator()(const Left &left, const Right &right) const {
    return minimum<::std::common_type_t<Left, Right>>()(left, right);
  }
};

template <class Left, class Right> constexpr auto ceil_div(Left dividend, Right divisor) noexcept {
  return ::std::common_type_t<Left, Right>(dividend / divisor + (dividend % divisor != 0));
}
template <class Left, class Right> constexpr auto round_up(Left value, Right step) noexcept {
  return ::std::common_type_t<Left, Right>(::cuda::ceil_div(value, step) * step);
}
template <class Left, class Right> constexpr auto round_down(Left value, Right step) noexcept {
  return ::std::common_type_t<Left, Right>(value / step * step);
}

// nvcc needs to be told what a device lambda returns. clang sees it, so only the conversion stays.
template <class Result, class Function> struct returning {
  Function function;
  template <class... Args> constexpr Result operator()(Args &&...args) const {
    return function(static_cast<Args &&>(args)...);
  }
};
template <class Result, class Function>
constexpr returning<Result, Function> proclaim_return_type(Function function) {
  return {function};
}
} // namespace cuda
}
#endif
#endif

#endif
