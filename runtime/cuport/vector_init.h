// SPDX-License-Identifier: MIT
// `float4{value}` copies a vector, or sets x and clears the rest; HIP would set every member.
// Where the translator cannot see the type, or count the values, it lets the compiler choose.
#ifndef CUPORT_VECTOR_INIT_H
#define CUPORT_VECTOR_INIT_H

#include "detail/platform.h"

#if defined(__cplusplus) && (defined(CUPORT_AMD) || defined(CUPORT_NVIDIA))
extern "C++" {
#include <type_traits>
#ifdef CUPORT_AMD
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#else
#include <vector_types.h>
#endif

namespace cuport {
namespace detail {

// Anything but a vector is initialised as written. A cast stands for the conversion that a
// constant in the braces would have had.
template <class Type, class = void> struct Braces {
  template <class... Values> static CUPORT_HOST_DEVICE constexpr Type hold(Values &&...values) {
    return Type{static_cast<Values &&>(values)...};
  }
};
template <class Type>
struct Braces<Type, typename std::enable_if<std::is_arithmetic<Type>::value>::type> {
  template <class Value> static CUPORT_HOST_DEVICE constexpr Type hold(const Value &value) {
    return static_cast<Type>(value);
  }
};

template <class Type> struct Braces<Type &> {
  static CUPORT_HOST_DEVICE constexpr Type &hold(Type &value) { return value; }
};

template <class Member, class... Values> struct AreMembers : std::true_type {};
template <class Member, class Value>
struct AreMembers<Member, Value> : std::is_constructible<Member, Value> {};

#ifdef CUPORT_AMD
template <class Member, unsigned Length> struct Braces<HIP_vector_type<Member, Length>> {
  using Vector = HIP_vector_type<Member, Length>;

  template <class... Values>
  static CUPORT_HOST_DEVICE constexpr Vector hold(const Values &...values) {
    return pad(AreMembers<Member, Values...>(),
               std::integral_constant<bool, (sizeof...(Values) >= Length)>(), values...);
  }

private:
  template <class Filled, class Whole>
  static CUPORT_HOST_DEVICE constexpr Vector pad(std::false_type, Filled, const Whole &whole) {
    return whole;
  }
  template <class... Values>
  static CUPORT_HOST_DEVICE constexpr Vector pad(std::true_type, std::true_type,
                                                 const Values &...values) {
    return Vector(values...);
  }
  template <class... Values>
  static CUPORT_HOST_DEVICE constexpr Vector pad(std::true_type, std::false_type,
                                                 const Values &...values) {
    return hold(values..., Member());
  }
};
#else
template <class Vector>
struct Braces<Vector,
              typename std::enable_if<std::is_trivial<Vector>::value &&
                                      std::is_arithmetic<decltype(Vector::x)>::value>::type> {
  template <class... Values>
  static CUPORT_HOST_DEVICE constexpr Vector hold(const Values &...values) {
    using Member = decltype(Vector::x);
    return Vector{static_cast<
        typename std::conditional<AreMembers<Member, Values>::value, Member, Values>::type>(
        values)...};
  }
};
#endif

// `decltype(*p)` is a reference, and a `T &` that is given a T must stay one.
template <class Type, class... Values> struct Made : std::decay<Type> {};
template <class Type, class Value>
struct Made<Type &, Value &> : std::conditional<std::is_convertible<Value *, Type *>::value, Type &,
                                                typename std::decay<Type>::type> {};

} // namespace detail

// What `Type{values...}` is in CUDA.
template <class Type, class... Values>
CUPORT_HOST_DEVICE constexpr typename detail::Made<Type, Values...>::type
braced(Values &&...values) {
  return detail::Braces<typename detail::Made<Type, Values...>::type>::hold(
      static_cast<Values &&>(values)...);
}

// The conversions that CUDA's uint3 and dim3 have.
CUPORT_HOST_DEVICE dim3 to_dim3(const uint3 &from) { return dim3(from.x, from.y, from.z); }
CUPORT_HOST_DEVICE uint3 to_uint3(const dim3 &from) { return uint3{from.x, from.y, from.z}; }

// The same for a list that may end in a comma.
template <class Vector> struct Members {
  template <class... Values>
  CUPORT_HOST_DEVICE constexpr Members(const Values &...values)
      : vector(cuport::braced<Vector>(values...)) {}
  Vector vector;
};

} // namespace cuport
}
#endif
#endif
