// SPDX-License-Identifier: MIT
// PTX's cp.async. Hints for the L2 cache are dropped.
#ifndef CUPORT_PTX_COPY_H
#define CUPORT_PTX_COPY_H

#include "detail/async/copy.h"
#include "ptx_memory.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {
namespace detail {

// The fourth operand is the source's size, or a predicate that says to ignore the source.
CUPORT_DEVICE unsigned source_size(unsigned bytes, bool ignored) { return ignored ? 0 : bytes; }
template <class Size> CUPORT_DEVICE unsigned source_size(unsigned, Size size) { return size; }

#ifdef CUPORT_NVIDIA
// The instructions take these numbers only as constants.
template <int Bytes, bool Bypasses>
CUPORT_DEVICE void copy_async(Address to, Address from, unsigned given) {
  if (Bypasses)
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;"
                 :
                 : "r"(unsigned(to.value)), "l"(from.value), "r"(given)
                 : "memory");
  else
    asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;"
                 :
                 : "r"(unsigned(to.value)), "l"(from.value), "n"(Bytes), "r"(given)
                 : "memory");
}

// For a count past `Most`, it waits for more than it must.
template <int Most> CUPORT_DEVICE void wait_for_groups(int pending) {
  if (pending >= Most)
    asm volatile("cp.async.wait_group %0;" : : "n"(Most) : "memory");
  else
    detail::wait_for_groups<Most - 1>(pending);
}
template <> CUPORT_DEVICE void wait_for_groups<0>(int) {
  asm volatile("cp.async.wait_group 0;" : : : "memory");
}
#endif

} // namespace detail

template <Modifier... how, class Size>
CUPORT_DEVICE void cp_async(Address to, Address from, unsigned bytes, Size size) {
  const unsigned given = detail::source_size(bytes, size);
#ifdef CUPORT_AMD
  cuport::detail::copy_padded(detail::pointer<void, shared>(to),
                              cuport::cvta_global_to_generic(from.value), bytes, given);
#else
  bytes == 16  ? detail::copy_async<16, has<how...>(cg)>(to, from, given)
  : bytes == 8 ? detail::copy_async<8, false>(to, from, given)
               : detail::copy_async<4, false>(to, from, given);
#endif
}

template <Modifier... how> CUPORT_DEVICE void cp_async(Address to, Address from, unsigned bytes) {
  ptx::cp_async<how...>(to, from, bytes, bytes);
}

// The forms whose last operand is a cache policy.
template <Modifier... how>
CUPORT_DEVICE void cp_async_hinted(Address to, Address from, unsigned bytes, Reg<u64_type>) {
  ptx::cp_async<how...>(to, from, bytes);
}
template <Modifier... how, class Size>
CUPORT_DEVICE void cp_async_hinted(Address to, Address from, unsigned bytes, Size size,
                                   Reg<u64_type>) {
  ptx::cp_async<how...>(to, from, bytes, size);
}
template <class Policy> CUPORT_DEVICE Reg<Policy> createpolicy(Reg<float> = 1.0f) { return 0; }

CUPORT_DEVICE void cp_async_commit() {
#ifdef CUPORT_NVIDIA
  asm volatile("cp.async.commit_group;" : : : "memory");
#endif
}

CUPORT_DEVICE void cp_async_wait(int pending) {
#ifdef CUPORT_AMD
  (void)pending;
  cuport::detail::finish_copies();
#else
  detail::wait_for_groups<8>(pending);
#endif
}

CUPORT_DEVICE void cp_async_wait_all() {
  cp_async_commit();
  cp_async_wait(0);
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
