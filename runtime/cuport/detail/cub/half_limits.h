// SPDX-License-Identifier: MIT
// Where hipCUB's reductions start from a type's limit. They ask std::numeric_limits, which says 0
// for the half types, and make up for that only in part: never for the bfloat16 that ports use.
#ifndef CUPORT_CUB_HALF_LIMITS_H
#define CUPORT_CUB_HALF_LIMITS_H

#include "../../bf16.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
#include <hipcub/hipcub.hpp>

BEGIN_HIPCUB_NAMESPACE
namespace detail {

#define CUPORT_LIMIT(side, name, ...)                                                              \
  template <> side inline __hip_bfloat16 name<__hip_bfloat16>() {                                  \
    using Limits = ::cuport::detail::NumericLimits<__hip_bfloat16>;                                \
    return __VA_ARGS__;                                                                            \
  }
CUPORT_LIMIT(HIPCUB_HOST_DEVICE, get_lowest_value, Limits::lowest())
CUPORT_LIMIT(HIPCUB_HOST_DEVICE, get_max_value, (Limits::max)())
CUPORT_LIMIT(, get_lowest_special_value, -Limits::infinity())
CUPORT_LIMIT(, get_max_special_value, Limits::infinity())
#undef CUPORT_LIMIT

} // namespace detail
END_HIPCUB_NAMESPACE

namespace cuport {
namespace detail {

struct SegmentedReduce : hipcub::DeviceSegmentedReduce {
#define CUPORT_EXTREME(name, limit)                                                                \
  template <class Input, class Output, class Begins, class Ends>                                   \
  static hipError_t name(void *scratch, size_t &bytes, Input input, Output output, int segments,   \
                         Begins begins, Ends ends, hipStream_t stream = nullptr, bool = false) {   \
    using Limits = NumericLimits<typename std::iterator_traits<Input>::value_type>;                \
    return Reduce(scratch, bytes, input, output, segments, begins, ends, hipcub::name(),           \
                  (Limits::limit)(), stream);                                                      \
  }
  CUPORT_EXTREME(Min, max)
  CUPORT_EXTREME(Max, lowest)
#undef CUPORT_EXTREME
};

} // namespace detail
} // namespace cuport
}
#endif

#endif
