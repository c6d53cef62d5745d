// SPDX-License-Identifier: MIT
// cuda::std::pair and tuple for AMD. The standard ones can be built, read and compared in device
// code, but before C++20 not assigned or swapped there. These derive from them and add just that.
#ifndef CUPORT_STD_TUPLE_H
#define CUPORT_STD_TUPLE_H

#include "std.h"

#ifdef CUPORT_HAS_CUDA_STD
#include <cuda/std/tuple>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <tuple>

namespace cuport {
template <class To, class From, std::size_t... Index>
constexpr To &assign_elements(To &to, From &&from, std::index_sequence<Index...>) {
  using std::get;
  const int in_order[] = {0, (void(get<Index>(to) = get<Index>(static_cast<From &&>(from))), 0)...};
  return void(in_order), to;
}

template <class Function, class Tuple, std::size_t... Index>
constexpr decltype(auto) apply_elements(Function &&function, Tuple &&all,
                                        std::index_sequence<Index...>) {
  using std::get;
  return static_cast<Function &&>(function)(get<Index>(static_cast<Tuple &&>(all))...);
}

struct from_arguments {};

template <class Base, class... Args>
using if_constructible = std::enable_if_t<std::is_constructible<Base, Args...>::value, int>;

// Base is ::std::pair or ::std::tuple. Inherited constructors would be for the host alone.
template <class Base> struct assignable : Base {
  template <class... Args>
  constexpr assignable(from_arguments, Args &&...args) : Base(static_cast<Args &&>(args)...) {}
  assignable(const assignable &) = default;
  assignable(assignable &&) = default;
  constexpr assignable &operator=(const assignable &other) {
    return assign(static_cast<const Base &>(other));
  }
  constexpr assignable &operator=(assignable &&other) {
    return assign(static_cast<Base &&>(other));
  }
  constexpr void swap(assignable &other) { ::cuda::std::swap(*this, other); }

protected:
  template <class Other> constexpr assignable &assign(Other &&other) {
    return assign_elements(*this, static_cast<Other &&>(other),
                           std::make_index_sequence<std::tuple_size<Base>::value>());
  }
};

// What make_pair and make_tuple store for an argument: a value, or a reference for std::ref.
template <class Type>
using stored = typename decltype(std::make_pair(std::declval<Type>(), 0))::first_type;
} // namespace cuport

namespace cuda {
namespace std {
using ::std::get;

template <class First, class Second> struct pair : cuport::assignable<::std::pair<First, Second>> {
  template <class... Args, cuport::if_constructible<::std::pair<First, Second>, Args...> = 0>
  constexpr pair(Args &&...args)
      : pair::assignable(cuport::from_arguments(), static_cast<Args &&>(args)...) {}
  constexpr pair(const First &left, const Second &right)
      : pair::assignable(cuport::from_arguments(), left, right) {}
};

template <class... Types> struct tuple : cuport::assignable<::std::tuple<Types...>> {
  template <class... Args, cuport::if_constructible<::std::tuple<Types...>, Args...> = 0>
  constexpr tuple(Args &&...args)
      : tuple::assignable(cuport::from_arguments(), static_cast<Args &&>(args)...) {}
  constexpr tuple(const Types &...values)
      : tuple::assignable(cuport::from_arguments(), values...) {}
  template <class... Others> constexpr tuple &operator=(const tuple<Others...> &other) {
    return this->assign(other), *this;
  }
  template <class First, class Second>
  constexpr tuple &operator=(const pair<First, Second> &other) {
    return this->assign(other), *this;
  }
};

template <class First, class Second>
constexpr pair<cuport::stored<First>, cuport::stored<Second>> make_pair(First &&first,
                                                                        Second &&second) {
  return {static_cast<First &&>(first), static_cast<Second &&>(second)};
}
template <class... Types> constexpr auto make_tuple(Types &&...values) {
  return tuple<cuport::stored<Types>...>(static_cast<Types &&>(values)...);
}
template <class... Types> constexpr auto tie(Types &...values) {
  return tuple<Types &...>(values...);
}
template <class... Types> constexpr auto forward_as_tuple(Types &&...values) {
  return tuple<Types &&...>(static_cast<Types &&>(values)...);
}
template <class Function, class Tuple>
constexpr decltype(auto) apply(Function &&function, Tuple &&all) {
  return cuport::apply_elements(static_cast<Function &&>(function), static_cast<Tuple &&>(all),
                                make_index_sequence<tuple_size<decay_t<Tuple>>::value>());
}

template <class... Types> constexpr auto tuple_cat(const tuple<Types...> &only) { return only; }
template <class... Left, class... Right, class... Rest>
constexpr auto tuple_cat(const tuple<Left...> &left, const tuple<Right...> &right,
                         const Rest &...rest) {
  using plain_left = const ::std::tuple<Left...> &;
  using plain_right = const ::std::tuple<Right...> &;
  return tuple_cat(tuple<Left..., Right...>(::std::tuple_cat(plain_left(left), plain_right(right))),
                   rest...);
}
} // namespace std
} // namespace cuda

namespace std {
template <class... Types>
struct tuple_size<::cuda::std::tuple<Types...>> : tuple_size<tuple<Types...>> {};
template <size_t Index, class... Types>
struct tuple_element<Index, ::cuda::std::tuple<Types...>> : tuple_element<Index, tuple<Types...>> {
};
template <class First, class Second>
struct tuple_size<::cuda::std::pair<First, Second>> : tuple_size<pair<First, Second>> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, ::cuda::std::pair<First, Second>>
    : tuple_element<Index, pair<First, Second>> {};
} // namespace std
}
#endif

#endif
