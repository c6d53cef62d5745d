// SPDX-License-Identifier: MIT
// cuda::std::array and span for AMD. Everything is constexpr, which makes it device code as well;
// ::std::array's fill, swap and comparisons are that only from C++20, as is all of span.
#ifndef CUPORT_STD_ARRAY_H
#define CUPORT_STD_ARRAY_H

#include "std.h"

#ifdef CUPORT_HAS_CUDA_STD
#include <cuda/std/array>
#if __has_include(<cuda/std/span>)
#include <cuda/std/span>
#endif
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <iterator>
#include <stdexcept>

namespace cuda {
namespace std {

template <class Type, size_t Size> struct array {
  using value_type = Type;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = Type &;
  using const_reference = const Type &;
  using pointer = Type *;
  using const_pointer = const Type *;
  using iterator = Type *;
  using const_iterator = const Type *;

  Type elements[Size ? Size : 1];

  constexpr size_t size() const noexcept { return Size; }
  constexpr size_t max_size() const noexcept { return Size; }
  constexpr bool empty() const noexcept { return Size == 0; }
  constexpr Type *data() noexcept { return elements; }
  constexpr const Type *data() const noexcept { return elements; }
  constexpr Type *begin() noexcept { return elements; }
  constexpr const Type *begin() const noexcept { return elements; }
  constexpr const Type *cbegin() const noexcept { return elements; }
  constexpr Type *end() noexcept { return elements + Size; }
  constexpr const Type *end() const noexcept { return elements + Size; }
  constexpr const Type *cend() const noexcept { return elements + Size; }
  constexpr auto rbegin() noexcept { return reverse_iterator<Type *>(end()); }
  constexpr auto rbegin() const noexcept { return reverse_iterator<const Type *>(end()); }
  constexpr auto rend() noexcept { return reverse_iterator<Type *>(begin()); }
  constexpr auto rend() const noexcept { return reverse_iterator<const Type *>(begin()); }
  constexpr Type &operator[](size_t index) noexcept { return elements[index]; }
  constexpr const Type &operator[](size_t index) const noexcept { return elements[index]; }
  constexpr Type &at(size_t index) { return elements[checked(index)]; }
  constexpr const Type &at(size_t index) const { return elements[checked(index)]; }
  constexpr Type &front() noexcept { return elements[0]; }
  constexpr const Type &front() const noexcept { return elements[0]; }
  constexpr Type &back() noexcept { return elements[Size - 1]; }
  constexpr const Type &back() const noexcept { return elements[Size - 1]; }
  constexpr void fill(const Type &value) {
    for (Type &element : *this)
      element = value;
  }
  constexpr void swap(array &other) { ::cuda::std::swap(elements, other.elements); }

  friend constexpr bool operator==(const array &left, const array &right) {
    for (size_t index = 0; index != Size; index++)
      if (!(left[index] == right[index]))
        return false;
    return true;
  }
  friend constexpr bool operator<(const array &left, const array &right) {
    for (size_t index = 0; index != Size; index++)
      if (left[index] < right[index] || right[index] < left[index])
        return left[index] < right[index];
    return false;
  }
  friend constexpr bool operator!=(const array &left, const array &right) {
    return !(left == right);
  }
  friend constexpr bool operator>(const array &left, const array &right) { return right < left; }
  friend constexpr bool operator<=(const array &left, const array &right) {
    return !(right < left);
  }
  friend constexpr bool operator>=(const array &left, const array &right) {
    return !(left < right);
  }

private:
  static constexpr size_t checked(size_t index) {
    if (index < Size)
      return index;
#if defined(__HIP_DEVICE_COMPILE__) || !defined(__cpp_exceptions)
    __builtin_trap();
#else
    throw out_of_range("array::at");
#endif
  }
};

using ::std::get;
template <size_t Index, class Type, size_t Size> constexpr Type &get(array<Type, Size> &all) {
  return all[Index];
}
template <size_t Index, class Type, size_t Size>
constexpr const Type &get(const array<Type, Size> &all) {
  return all[Index];
}
template <size_t Index, class Type, size_t Size> constexpr Type &&get(array<Type, Size> &&all) {
  return static_cast<Type &&>(all[Index]);
}

constexpr size_t dynamic_extent = size_t(-1);

template <class Type, size_t Extent = dynamic_extent> class span {
  Type *start = nullptr;
  size_t length = 0;

public:
  using element_type = Type;
  using value_type = remove_cv_t<Type>;
  using size_type = size_t;
  using reference = Type &;
  using pointer = Type *;
  using iterator = Type *;
  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(Type *first, size_t count) : start(first), length(count) {}
  template <class End, class = enable_if_t<is_pointer<End>::value>>
  constexpr span(Type *first, End last) : span(first, size_t(last - first)) {}
  template <size_t Size> constexpr span(Type (&all)[Size]) : span(all, Size) {}
  template <class Range, class Element = remove_pointer_t<decltype(declval<Range &>().data())>,
            class = enable_if_t<is_convertible<Element (*)[], Type (*)[]>::value>>
  constexpr span(Range &&range) : span(range.data(), range.size()) {}

  constexpr Type *data() const noexcept { return start; }
  constexpr size_t size() const noexcept { return length; }
  constexpr size_t size_bytes() const noexcept { return length * sizeof(Type); }
  constexpr bool empty() const noexcept { return length == 0; }
  constexpr Type *begin() const noexcept { return start; }
  constexpr Type *end() const noexcept { return start + length; }
  constexpr Type &operator[](size_t index) const { return start[index]; }
  constexpr Type &front() const { return start[0]; }
  constexpr Type &back() const { return start[length - 1]; }
  constexpr span<Type> first(size_t count) const { return {start, count}; }
  constexpr span<Type> last(size_t count) const { return {end() - count, count}; }
  constexpr span<Type> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {start + offset, count == dynamic_extent ? length - offset : count};
  }
};

#if __cplusplus >= 201703L
// Before clang 22 a deduction guide is for the host unless it says otherwise.
#if defined(__HIP__) && __clang_major__ < 22
#define CUPORT_GUIDE __host__ __device__
#else
#define CUPORT_GUIDE
#endif
template <class First, class... Rest>
CUPORT_GUIDE array(First, Rest...) -> array<First, 1 + sizeof...(Rest)>;
template <class Range>
CUPORT_GUIDE span(Range &&) -> span<remove_pointer_t<decltype(declval<Range &>().data())>>;
#endif
} // namespace std
} // namespace cuda

namespace std {
template <class Type, size_t Size>
struct tuple_size<::cuda::std::array<Type, Size>> : integral_constant<size_t, Size> {};
template <size_t Index, class Type, size_t Size>
struct tuple_element<Index, ::cuda::std::array<Type, Size>> {
  using type = Type;
};
} // namespace std
}
#endif

#endif
