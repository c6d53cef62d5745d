// SPDX-License-Identifier: MIT
// Asynchronous copies on AMD. They complete at once, which is one of the orders that CUDA allows,
// so there is nothing to commit or to wait for.
#ifndef CUPORT_ASYNC_COPY_H
#define CUPORT_ASYNC_COPY_H

#include "../aligned_bytes.h"

#if defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#ifdef CUPORT_DEVICE_COMPILER
#include <hip/hip_runtime.h>
#endif
#include <cstddef>
#include <type_traits>

namespace cuport {
namespace detail {

// Thread `rank` of `threads` copies its share. Both sides are aligned to `Alignment`.
template <size_t Alignment>
CUPORT_HOST_DEVICE void copy_share(void *destination, const void *source, size_t bytes,
                                   size_t rank = 0, size_t threads = 1) {
  using Unit = AlignedBytes<(Alignment < 16 ? Alignment : 16)>;
  for (size_t at = rank; at < bytes / sizeof(Unit); at += threads)
    static_cast<Unit *>(destination)[at] = static_cast<const Unit *>(source)[at];
  for (size_t at = bytes - bytes % sizeof(Unit) + rank; at < bytes; at += threads)
    static_cast<char *>(destination)[at] = static_cast<const char *>(source)[at];
}

// cuda::aligned_size_t has such a member.
template <class Size, class = void> struct PromisedAlignment : std::integral_constant<size_t, 1> {};
template <class Size>
struct PromisedAlignment<Size, decltype(void(Size::align))>
    : std::integral_constant<size_t, Size::align> {};

// The same, with the alignment that the type of both sides or the type of the size promises.
template <class Destination, class Source, class Size>
CUPORT_HOST_DEVICE void copy_sized(Destination *destination, const Source *source, Size bytes,
                                   size_t rank = 0, size_t threads = 1) {
  constexpr bool typed = std::is_same<Destination, Source>::value && !std::is_void<Source>::value;
  constexpr size_t of_type = alignof(typename std::conditional<typed, Source, char>::type),
                   promised = PromisedAlignment<Size>::value;
  detail::copy_share<(promised > of_type ? promised : of_type)>(destination, source, bytes, rank,
                                                                threads);
}

// Nothing past the first `given` bytes of the source is read; zeros stand for the rest.
template <size_t Bytes>
CUPORT_HOST_DEVICE void copy_padded(void *destination, const void *source, size_t given) {
  const bool whole = given >= Bytes;
  using Unit = AlignedBytes<Bytes>;
  Unit unit = {};
  if (whole)
    unit = *static_cast<const Unit *>(source);
  *static_cast<Unit *>(destination) = unit;
  if (!whole)
    detail::copy_share<1>(destination, source, given);
}

// `bytes` is 4, 8 or 16, and the alignment too.
CUPORT_HOST_DEVICE void copy_padded(void *destination, const void *source, size_t bytes,
                                    size_t given) {
  bytes == 16  ? detail::copy_padded<16>(destination, source, given)
  : bytes == 8 ? detail::copy_padded<8>(destination, source, given)
               : detail::copy_padded<4>(destination, source, given);
}

// Code often relies on a warp's lanes seeing each other's copies once they have all waited.
CUPORT_HOST_DEVICE void finish_copies() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "wavefront");
#endif
}

} // namespace detail
} // namespace cuport
}
#endif
#endif
