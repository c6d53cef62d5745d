// SPDX-License-Identifier: MIT
// PTX's barriers for a whole block, and its timers.
#ifndef CUPORT_PTX_BLOCK_H
#define CUPORT_PTX_BLOCK_H

#include "barrier_votes.h"
#include "control.h"
#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

// With no thread count every thread of the block takes part, so the barrier's number changes
// nothing.
CUPORT_DEVICE void bar_sync(unsigned) { __syncthreads(); }

template <class Result, Modifier way> CUPORT_DEVICE Reg<Result> bar_red(unsigned, bool yes) {
  return way == count     ? __syncthreads_count(yes)
         : way == bit_and ? __syncthreads_and(yes)
                          : __syncthreads_or(yes);
}

template <class Time> CUPORT_DEVICE void nanosleep(Reg<Time> nanoseconds) {
  cuport::nanosleep(nanoseconds.value);
}

// Nanoseconds. AMD's constant clock runs at 25 MHz up to gfx90a, and at 100 MHz after it.
CUPORT_DEVICE unsigned long long globaltimer() {
#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__)
  return 40ULL * wall_clock64();
#elif defined(CUPORT_AMD)
  return 10ULL * wall_clock64();
#else
  unsigned long long now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
#endif
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
