// SPDX-License-Identifier: MIT
// A barrier that splits arriving from waiting, in one atomic word.
//
// The two warps of a wavefront run in step, so one that spins keeps the other from running. Hence
// arriving takes no lock, and the wavefront has finished arriving before any of it waits. That
// leaves a warp that waits for a later statement of its neighbour. No barrier can serve it, so the
// kernel is stopped with a trap, and does not hang.
#ifndef CUPORT_ASYNC_PHASES_H
#define CUPORT_ASYNC_PHASES_H

#include "../../rejoin.h"
#include "../../std_atomic.h"
#include "../warp/lanes_amd.h"

// How often a part of a wavefront asks in vain before it traps: for more than a second.
#ifndef CUPORT_BARRIER_PATIENCE
#define CUPORT_BARRIER_PATIENCE 65536
#endif

#if defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace detail {

#ifdef __HIP_DEVICE_COMPILE__
// Whether some of the wavefront's threads are held up elsewhere, or have ended.
CUPORT_DEVICE bool wavefront_is_split() {
  const unsigned from_first = threads_in_block() - (rank_in_block() - wavefront_lane());
  const unsigned running = __builtin_popcountll(__builtin_amdgcn_ballot_w64(true));
  return running < from_first && running < unsigned(__builtin_amdgcn_wavefrontsize());
}
#endif

// Only within a block is a long wait a sure sign of a deadlock.
template <class Condition> CUPORT_HOST_DEVICE void spin_until(Condition holds, bool within_block) {
#ifdef __HIP_DEVICE_COMPILE__
  // Short pauses at first, then some of 32,000 cycles.
  constexpr unsigned eager_rounds = 1 << 10;
  for (unsigned round = 0; !holds(); round++) {
    __builtin_amdgcn_s_sleep(2);
    if (round < eager_rounds || !within_block)
      continue;
#pragma unroll
    for (int pause = 0; pause < 4; pause++)
      __builtin_amdgcn_s_sleep(127);
    if (round >= CUPORT_BARRIER_PATIENCE && wavefront_is_split())
      __builtin_trap();
  }
#else
  (void)within_block;
  while (!holds()) {
  }
#endif
}

struct NoCompletion {
  constexpr void operator()() const noexcept {}
};

// The low bits count the arrivals that this phase still needs, those from bit 32 what each phase
// needs, and the top bit is the phase's parity. A token is the word as an arrival found it.
template <::cuda::thread_scope Scope> class Phases {
public:
  using Word = ::std::uint64_t;

  static constexpr Word first(Word expected) { return expected << 32 | expected; }
  static constexpr bool parity(Word token) { return token >> 63; }
  static constexpr unsigned pending(Word token) { return unsigned(token); }

  constexpr explicit Phases(Word &state) : word(state) {}

  template <class Completion = NoCompletion>
  CUPORT_HOST_DEVICE Word arrive(unsigned count, bool drops, Completion &&complete = {}) const {
    const Word change = Word(drops) << 32 | count;
    const Word token = word.fetch_sub(change, ::cuda::std::memory_order_acq_rel);
    if (pending(token) == count) {
      complete();
      const Word left = token - change;
      word.store((left ^ Word(1) << 63) | (left << 1 >> 33), ::cuda::std::memory_order_release);
    }
    cuport::rejoin();
    return token;
  }

  CUPORT_HOST_DEVICE bool has_ended(bool phase) const {
    return parity(word.load(::cuda::std::memory_order_acquire)) != phase;
  }
  CUPORT_HOST_DEVICE void wait(bool phase) const {
    detail::spin_until([&] { return has_ended(phase); }, Scope == ::cuda::thread_scope_block);
  }

private:
  ::cuda::atomic_ref<Word, Scope> word;
};

} // namespace detail
} // namespace cuport
}
#endif
#endif
