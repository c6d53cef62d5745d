// SPDX-License-Identifier: MIT
// Values that C++ leaves undefined and that NVIDIA's GPUs clamp, where AMD's wrap round. Host code
// keeps the plain operation, as it does under nvcc.
#ifndef CUPORT_OUT_OF_RANGE_H
#define CUPORT_OUT_OF_RANGE_H

#include "detail/platform.h"

#ifdef __cplusplus
extern "C++" {
namespace cuport {
namespace detail {

#ifdef __HIP_DEVICE_COMPILE__
constexpr bool must_clamp = true;
#else
constexpr bool must_clamp = false;
#endif

struct ShiftCount {
  unsigned bits;
};

template <class Integer>
CUPORT_HOST_DEVICE constexpr auto operator<<(Integer value, ShiftCount count) -> decltype(+value) {
  return must_clamp && count.bits >= 8 * sizeof(+value) ? 0 : value << count.bits;
}

// A signed value is filled with its sign.
template <class Integer>
CUPORT_HOST_DEVICE constexpr auto operator>>(Integer value, ShiftCount count) -> decltype(+value) {
  return must_clamp && count.bits >= 8 * sizeof(+value) ? value >> (8 * sizeof(+value) - 1) >> 1
                                                        : value >> count.bits;
}

} // namespace detail

// `1u << clamped_count(32)` is 0.
template <class Count> CUPORT_HOST_DEVICE constexpr detail::ShiftCount clamped_count(Count bits) {
  return detail::ShiftCount{static_cast<unsigned>(bits)};
}

// For a value that is about to become unsigned. Only floating-point values are changed.
template <class Value> CUPORT_HOST_DEVICE constexpr Value non_negative(Value value) {
  return value;
}
CUPORT_HOST_DEVICE constexpr float non_negative(float value) {
  return !detail::must_clamp || value > 0 ? value : 0;
}
CUPORT_HOST_DEVICE constexpr double non_negative(double value) {
  return !detail::must_clamp || value > 0 ? value : 0;
}

} // namespace cuport
}
#endif
#endif
