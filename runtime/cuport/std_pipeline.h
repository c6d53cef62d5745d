// SPDX-License-Identifier: MIT
// cuda::pipeline for AMD. Copies complete at once, so a thread's own pipeline has nothing to do.
// One that threads share is a ring of stages, each with a barrier for "produced" and for
// "consumed".
#ifndef CUPORT_STD_PIPELINE_H
#define CUPORT_STD_PIPELINE_H

#include "std_barrier.h"

#if defined(__cplusplus) && defined(CUPORT_NVIDIA)
#include <cuda/pipeline>
#elif defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
namespace cuport {
namespace detail {

template <::cuda::thread_scope Scope> struct Stage {
  ::cuda::barrier<Scope> produced, consumed;
};

// A stage of the ring, and the parity of the laps that have been completed.
struct RingPlace {
  unsigned char stage;
  bool lap;

  constexpr void advance(unsigned stages) {
    if (++stage == stages)
      stage = 0, lap = !lap;
  }
};

} // namespace detail
} // namespace cuport

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, ::std::uint8_t Stages> struct pipeline_shared_state {
  cuport::detail::Stage<Scope> stages[Stages];
  atomic<unsigned, Scope> members;
};

template <thread_scope Scope> class pipeline {
  cuport::detail::Stage<Scope> *stages;
  atomic<unsigned, Scope> *members; // null once this thread has quit
  unsigned char stage_count;
  cuport::detail::RingPlace head = {}, tail = {};

public:
  // For make_pipeline. Every thread of the group calls it.
  template <class Group, ::std::uint8_t Stages>
  CUPORT_HOST_DEVICE pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state,
                              size_t producers, size_t consumers)
      : stages(state->stages), members(&state->members), stage_count(Stages) {
    if (group.thread_rank() == 0) {
      for (auto &stage : state->stages) {
        init(&stage.produced, producers);
        init(&stage.consumed, consumers);
      }
      members->store(group.size(), memory_order_relaxed);
    }
    group.sync();
  }

  CUPORT_HOST_DEVICE pipeline(pipeline &&other)
      : stages(other.stages), members(::cuda::std::exchange(other.members, nullptr)),
        stage_count(other.stage_count), head(other.head), tail(other.tail) {}

  CUPORT_HOST_DEVICE ~pipeline() {
    if (members)
      quit();
  }

  // Whether this thread was the last.
  CUPORT_HOST_DEVICE bool quit() {
    const bool last = members->fetch_sub(1) == 1;
    members = nullptr;
    return last;
  }

  CUPORT_HOST_DEVICE void producer_acquire() { stages[head.stage].consumed.wait_parity(!head.lap); }
  CUPORT_HOST_DEVICE void producer_commit() {
    stages[head.stage].produced.arrive();
    head.advance(stage_count);
  }
  CUPORT_HOST_DEVICE void consumer_wait() { stages[tail.stage].produced.wait_parity(tail.lap); }
  CUPORT_HOST_DEVICE void consumer_release() {
    stages[tail.stage].consumed.arrive();
    tail.advance(stage_count);
  }
};

template <> class pipeline<thread_scope_thread> {
public:
  constexpr bool quit() const { return true; }
  constexpr void producer_acquire() const {}
  constexpr void producer_commit() const {}
  CUPORT_HOST_DEVICE void consumer_wait() const { cuport::detail::finish_copies(); }
  constexpr void consumer_release() const {}
};

constexpr pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
CUPORT_HOST_DEVICE pipeline<Scope> make_pipeline(const Group &group,
                                                 pipeline_shared_state<Scope, Stages> *state) {
  return {group, state, size_t(group.size()), size_t(group.size())};
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
CUPORT_HOST_DEVICE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  return {group, state, producers, group.size() - producers};
}

// The producers are counted in the word that then counts the members.
template <class Group, thread_scope Scope, ::std::uint8_t Stages>
CUPORT_HOST_DEVICE pipeline<Scope>
make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  if (group.thread_rank() == 0)
    state->members.store(0, memory_order_relaxed);
  group.sync();
  state->members.fetch_add(role == pipeline_role::producer, memory_order_relaxed);
  group.sync();
  // Only the first thread uses the counts, and it reads this one before it overwrites it.
  return ::cuda::make_pipeline(group, state, size_t(state->members.load(memory_order_relaxed)));
}

template <::std::uint8_t Prior>
CUPORT_HOST_DEVICE void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &own) {
  own.consumer_wait();
}

template <thread_scope Scope>
CUPORT_HOST_DEVICE void pipeline_producer_commit(pipeline<thread_scope_thread> &,
                                                 barrier<Scope> &) {}

} // namespace cuda
}
#endif

#endif
