// SPDX-License-Identifier: MIT
// How the arguments of a device-wide CUB algorithm reach hipCUB's.
#ifndef CUPORT_CUB_CALLS_H
#define CUPORT_CUB_CALLS_H

#include "../platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
#include <cstdint>
#include <hip/hip_runtime.h>
#include <type_traits>
#include <utility>

namespace cuport {
namespace detail {

// Defined only where `Operator`, the type of the functor's one call operator, is not const.
template <class Functor, class Operator> struct ConstFunctor {};
template <class Functor, class Owner, class Result, class... Operands>
struct ConstFunctor<Functor, Result (Owner::*)(Operands...)> {
  using type = ConstFunctor;
  mutable Functor functor;
  CUPORT_HOST_DEVICE Result operator()(Operands... operands) const { return functor(operands...); }
};

template <class Functor, class Operator = decltype(&Functor::operator())>
typename ConstFunctor<std::remove_const_t<Functor>, Operator>::type passed(Functor &functor, int) {
  return {functor};
}
template <class Argument> Argument &passed(Argument &argument, long) { return argument; }

// A stream written as 0 or NULL arrives here as an integer, which no longer converts. It is the
// last argument, or the one before the old `debug_synchronous`. So the call is tried as it is, and
// then with the integer in each of those places as the null stream.
template <class Argument> Argument &as_stream_if(std::false_type, Argument &argument) {
  return argument;
}
template <class Integer, class = std::enable_if_t<std::is_integral<Integer>::value>>
hipStream_t as_stream_if(std::true_type, Integer &) {
  return nullptr;
}

template <size_t from_end, class Call, size_t... at, class... Arguments>
auto with_stream(Call call, std::index_sequence<at...>, Arguments &...arguments)
    -> decltype(call(detail::as_stream_if(
        std::integral_constant<bool, at + from_end == sizeof...(at)>(), arguments)...)) {
  return call(detail::as_stream_if(std::integral_constant<bool, at + from_end == sizeof...(at)>(),
                                   arguments)...);
}

template <size_t attempts_left> struct Attempt : Attempt<attempts_left - 1> {};
template <> struct Attempt<0> {};

#define CUPORT_ATTEMPT(attempts_left, from_end)                                                    \
  template <class Call, class... Arguments>                                                        \
  auto first_that_fits(Attempt<attempts_left>, Call call, Arguments &&...arguments)                \
      -> decltype(detail::with_stream<from_end>(call, std::index_sequence_for<Arguments...>(),     \
                                                arguments...)) {                                   \
    return detail::with_stream<from_end>(call, std::index_sequence_for<Arguments...>(),            \
                                         arguments...);                                            \
  }
CUPORT_ATTEMPT(2, 0)
CUPORT_ATTEMPT(1, 1)
CUPORT_ATTEMPT(0, 2)
#undef CUPORT_ATTEMPT

// With no scratch space the call only asks for its size, which includes room to align it.
template <class Call, class... Arguments>
hipError_t call_hipcub(Call call, void *scratch, size_t &bytes, Arguments &...arguments) {
  const size_t alignment = 256, skipped = -reinterpret_cast<std::uintptr_t>(scratch) % alignment;
  void *aligned = static_cast<char *>(scratch) + skipped;
  size_t usable = scratch && bytes > skipped ? bytes - skipped : 0;
  const hipError_t status =
      detail::first_that_fits(Attempt<2>(), call, aligned, usable, detail::passed(arguments, 0)...);
  if (!scratch)
    bytes = usable + alignment - 1;
  return status;
}

} // namespace detail
} // namespace cuport
}
#endif

#endif
