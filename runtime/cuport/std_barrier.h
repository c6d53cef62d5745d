// SPDX-License-Identifier: MIT
// cuda::barrier and cuda::memcpy_async for AMD. detail/async/ says how they work.
#ifndef CUPORT_STD_BARRIER_H
#define CUPORT_STD_BARRIER_H

#include "rejoin.h"
#include "std_atomic.h"

#if defined(__cplusplus) && defined(CUPORT_NVIDIA)
#include <cuda/barrier>
#include <cuda/std/barrier>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
#include "detail/async/copy.h"
#include "detail/async/phases.h"

extern "C++" {
#include <new>

namespace cuda {

// The default constructor is trivial, so that a barrier can be __shared__.
template <thread_scope Scope, class Completion = cuport::detail::NoCompletion> class barrier {
  using Phases = cuport::detail::Phases<Scope>;
  mutable typename Phases::Word state;
  [[no_unique_address]] Completion completion;

public:
  using arrival_token = typename Phases::Word;

  barrier() = default;
  barrier(const barrier &) = delete;
  barrier &operator=(const barrier &) = delete;
  constexpr barrier(::std::ptrdiff_t expected, Completion completes = Completion())
      : state(Phases::first(expected)), completion(completes) {}

  friend CUPORT_HOST_DEVICE void init(barrier *place, ::std::ptrdiff_t expected) {
    new (place) barrier(expected);
  }
  friend CUPORT_HOST_DEVICE void init(barrier *place, ::std::ptrdiff_t expected,
                                      Completion completes) {
    new (place) barrier(expected, completes);
  }

  static constexpr ::std::ptrdiff_t(max)() noexcept {
    return Scope == thread_scope_block ? (1 << 20) - 1 : INT_MAX;
  }

  CUPORT_HOST_DEVICE arrival_token arrive(::std::ptrdiff_t count = 1) {
    return Phases(state).arrive(unsigned(count), false, completion);
  }
  CUPORT_HOST_DEVICE void arrive_and_drop() { Phases(state).arrive(1, true, completion); }
  CUPORT_HOST_DEVICE void wait_parity(bool parity) const { Phases(state).wait(parity); }
  CUPORT_HOST_DEVICE void wait(arrival_token &&token) const { wait_parity(Phases::parity(token)); }
  CUPORT_HOST_DEVICE void arrive_and_wait() { wait(arrive()); }
};

namespace std {
template <class Completion = cuport::detail::NoCompletion>
using barrier = ::cuda::barrier<thread_scope_system, Completion>;
}

template <::std::size_t Alignment> struct aligned_size_t {
  static constexpr ::std::size_t align = Alignment;
  ::std::size_t value;
  constexpr explicit aligned_size_t(::std::size_t bytes) : value(bytes) {}
  constexpr operator ::std::size_t() const { return value; }
};

enum class async_contract_fulfillment { none, async };

// The last argument is the barrier or the pipeline that would wait for the copy.
template <class Destination, class Source, class Size, class Waiter>
CUPORT_HOST_DEVICE async_contract_fulfillment memcpy_async(Destination *destination, Source *source,
                                                           Size bytes, Waiter &) {
  cuport::detail::copy_sized(destination, source, bytes);
  return async_contract_fulfillment::none;
}

template <class Group, class Destination, class Source, class Size, class Waiter>
CUPORT_HOST_DEVICE async_contract_fulfillment memcpy_async(const Group &group,
                                                           Destination *destination, Source *source,
                                                           Size bytes, Waiter &) {
  cuport::detail::copy_sized(destination, source, bytes, group.thread_rank(), group.size());
  return async_contract_fulfillment::none;
}

} // namespace cuda
}
#endif

#endif
