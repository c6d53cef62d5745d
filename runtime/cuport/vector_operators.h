// SPDX-License-Identifier: MIT
// For programs with their own operators on vector types. HIP's operators take a scalar of any type,
// so `z + 1` would go to HIP's although the program has `operator+(float2, float)`. These take such
// calls first, and repeat them with the scalar converted to the members' type, as CUDA would.
#ifndef CUPORT_VECTOR_OPERATORS_H
#define CUPORT_VECTOR_OPERATORS_H

#include "qualifiers.h"

#if defined(CUPORT_AMD) && defined(__cplusplus)
#include <hip/hip_vector_types.h>

extern "C++" {
#include <type_traits>

namespace cuport {
namespace detail {
template <class Scalar, class Member>
using IfConverted =
    typename std::enable_if<(std::is_arithmetic<Scalar>::value || std::is_enum<Scalar>::value) &&
                            !std::is_same<Scalar, Member>::value>::type *;
} // namespace detail
} // namespace cuport

#define CUPORT_BINARY(symbol)                                                                      \
  template <class Member, unsigned length, class Scalar,                                           \
            cuport::detail::IfConverted<Scalar, Member> = nullptr>                                 \
  CUPORT_HOST_DEVICE HIP_vector_type<Member, length> operator symbol(                              \
      const HIP_vector_type<Member, length> &vector, Scalar scalar) CUPORT_PREFERRED {             \
    HIP_vector_type<Member, length> copy = vector;                                                 \
    return copy symbol static_cast<Member>(scalar);                                                \
  }                                                                                                \
  template <class Member, unsigned length, class Scalar,                                           \
            cuport::detail::IfConverted<Scalar, Member> = nullptr>                                 \
  CUPORT_HOST_DEVICE HIP_vector_type<Member, length> operator symbol(                              \
      Scalar scalar, const HIP_vector_type<Member, length> &vector) CUPORT_PREFERRED {             \
    HIP_vector_type<Member, length> copy = vector;                                                 \
    return static_cast<Member>(scalar) symbol copy;                                                \
  }
// HIP's are members, which a template over all vectors would lose to.
#define CUPORT_ASSIGN(Vector, symbol)                                                              \
  template <class Scalar, cuport::detail::IfConverted<Scalar, Vector::value_type> = nullptr>       \
  CUPORT_HOST_DEVICE Vector &operator symbol(Vector & vector, Scalar scalar) CUPORT_PREFERRED {    \
    vector symbol static_cast<typename std::conditional<true, Vector, Scalar>::type::value_type>(  \
        scalar);                                                                                   \
    return vector;                                                                                 \
  }
#define CUPORT_VECTOR(Vector)                                                                      \
  CUPORT_ASSIGN(Vector, +=)                                                                        \
  CUPORT_ASSIGN(Vector, -=) CUPORT_ASSIGN(Vector, *=) CUPORT_ASSIGN(Vector, /=)
#define CUPORT_VECTORS(name) CUPORT_VECTOR(name##2) CUPORT_VECTOR(name##3) CUPORT_VECTOR(name##4)
#define CUPORT_BOTH_SIGNS(name) CUPORT_VECTORS(name) CUPORT_VECTORS(u##name)

CUPORT_BINARY(+)
CUPORT_BINARY(-)
CUPORT_BINARY(*)
CUPORT_BINARY(/)
CUPORT_VECTORS(float)
CUPORT_VECTORS(double)
CUPORT_BOTH_SIGNS(char)
CUPORT_BOTH_SIGNS(short)
CUPORT_BOTH_SIGNS(int)
CUPORT_BOTH_SIGNS(long)
CUPORT_BOTH_SIGNS(longlong)

#undef CUPORT_BOTH_SIGNS
#undef CUPORT_VECTORS
#undef CUPORT_VECTOR
#undef CUPORT_ASSIGN
#undef CUPORT_BINARY
}
#endif

#endif
