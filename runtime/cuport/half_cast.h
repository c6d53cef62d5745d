// SPDX-License-Identifier: MIT
// A template's cast, which may turn out to be between __half and bfloat16. HIP has no constructor
// for that, so the value goes by way of float, which holds either exactly.
#ifndef CUPORT_HALF_CAST_H
#define CUPORT_HALF_CAST_H

#include "bf16.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace detail {

template <class Target, class Source> struct CastBy {
  typedef const Source &type;
};
#ifdef CUPORT_AMD
template <> struct CastBy<__half, __hip_bfloat16> {
  typedef float type;
};
template <> struct CastBy<__hip_bfloat16, __half> {
  typedef float type;
};
#endif

} // namespace detail

// The value, as a type that casts to Target.
template <class Target, class Source>
CUPORT_HOST_DEVICE constexpr typename detail::CastBy<Target, Source>::type
for_cast(const Source &value) {
  return value;
}

} // namespace cuport
}
#endif

#endif
