// SPDX-License-Identifier: MIT
// `object.at(index)`. That of std::array throws, which clang refuses in device code, so there a bad
// index stops the kernel.
#ifndef CUPORT_ARRAY_AT_H
#define CUPORT_ARRAY_AT_H

#include "detail/platform.h"

#ifdef __cplusplus
extern "C++" {
#include <array>

namespace cuport {
namespace detail {

template <class Object, class Index>
CUPORT_HOST_DEVICE constexpr auto checked(const void *, Object &&object, Index &&index)
    -> decltype(static_cast<Object &&>(object).at(static_cast<Index &&>(index))) {
  return static_cast<Object &&>(object).at(static_cast<Index &&>(index));
}

#ifdef __HIP_DEVICE_COMPILE__
template <class Value, std::size_t size, class Array, class Index>
CUPORT_HOST_DEVICE constexpr auto checked(const std::array<Value, size> *, Array &&array,
                                          Index &&index) -> decltype(array[0]) {
  return array[std::size_t(index) < size ? std::size_t(index) : (__builtin_trap(), 0)];
}
#endif

} // namespace detail

template <class Object, class Index>
CUPORT_HOST_DEVICE constexpr auto at(Object &&object, Index &&index)
    -> decltype(static_cast<Object &&>(object).at(static_cast<Index &&>(index))) {
  return detail::checked(__builtin_addressof(object), static_cast<Object &&>(object),
                         static_cast<Index &&>(index));
}

} // namespace cuport
}
#endif
#endif
