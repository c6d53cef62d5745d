// SPDX-License-Identifier: MIT
// Stopping and pausing a kernel.
#ifndef CUPORT_CONTROL_H
#define CUPORT_CONTROL_H

#include "detail/arithmetic/stand_in.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {

#ifdef CUPORT_NVIDIA
[[noreturn]] CUPORT_DEVICE void trap() {
  __trap();
  __builtin_unreachable();
}
CUPORT_FORWARD(brkpt)
CUPORT_FORWARD(nanosleep)
#else
[[noreturn]] CUPORT_DEVICE void trap() { __builtin_trap(); }
CUPORT_DEVICE void brkpt() { __builtin_debugtrap(); }

// CUDA promises a pause of between zero and twice the time, and of about a millisecond at most.
// Each step here is up to 128 clock cycles, and pauses the whole wavefront.
CUPORT_DEVICE void nanosleep(unsigned nanoseconds) {
  const unsigned longest = 1000000, step = 64;
  for (unsigned slept = 0; slept < nanoseconds && slept < longest; slept += step)
    __builtin_amdgcn_s_sleep(2);
}
#endif

} // namespace cuport
}
#endif

#endif
