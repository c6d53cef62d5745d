// `float4{value}` copies a vector, or sets x and clears the rest; HIP would set every member.
// Where the translator cannot see which of the two `value` is, it lets the compiler choose.
#ifndef CUPORT_VECTOR_INIT_H
#define CUPORT_VECTOR_INIT_H

#include "platform.h"

#if defined(__cplusplus) && (defined(CUPORT_AMD) || defined(CUPORT_NVIDIA))
extern "C++" {
#include <type_traits>

namespace cuport {
namespace detail {

template <class Vector, class Value>
CUPORT_HOST_DEVICE constexpr Vector braced_as(const Value &value, std::integral_constant<int, 0>) {
  return value;
}
template <class Vector, class Value>
CUPORT_HOST_DEVICE constexpr Vector braced_as(const Value &value, std::integral_constant<int, 2>) {
  return Vector{static_cast<decltype(Vector::x)>(value), 0};
}
template <class Vector, class Value>
CUPORT_HOST_DEVICE constexpr Vector braced_as(const Value &value, std::integral_constant<int, 3>) {
  return Vector{static_cast<decltype(Vector::x)>(value), 0, 0};
}
template <class Vector, class Value>
CUPORT_HOST_DEVICE constexpr Vector braced_as(const Value &value, std::integral_constant<int, 4>) {
  return Vector{static_cast<decltype(Vector::x)>(value), 0, 0, 0};
}

} // namespace detail

// What `Vector{value}` is in CUDA, for a vector of two to four members.
template <class Vector, class Value>
CUPORT_HOST_DEVICE constexpr Vector braced(const Value &value) {
  using Member = decltype(Vector::x);
  constexpr int members =
      std::is_constructible<Member, Value>::value ? int(sizeof(Vector) / sizeof(Member)) : 0;
  return detail::braced_as<Vector>(value, std::integral_constant<int, members>());
}

} // namespace cuport
}
#endif
#endif
