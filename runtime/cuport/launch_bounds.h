// SPDX-License-Identifier: MIT
// CUDA's second launch bound counts blocks per multiprocessor; HIP reads it as wavefronts per
// execution unit. CUPORT_LAUNCH_BOUNDS takes CUDA's arguments and asks for as many resident
// threads on a compute unit. The arguments pass through functions, so template commas are safe.
#ifndef CUPORT_LAUNCH_BOUNDS_H
#define CUPORT_LAUNCH_BOUNDS_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#include <hip/hip_runtime.h>

extern "C++" {
namespace cuport {
namespace detail {

// The third bound limits clusters, which AMD GPUs don't have.
constexpr unsigned bound_threads(unsigned threads, unsigned = 1, unsigned = 1) { return threads; }

// A compute unit has four execution units, and each holds up to eight wavefronts of 64 lanes.
constexpr unsigned bound_wavefronts(unsigned threads, unsigned blocks = 1, unsigned = 1) {
  const unsigned wanted = (threads * blocks + 255) / 256;
  return wanted < 1 ? 1 : wanted > 8 ? 8 : wanted;
}

} // namespace detail
} // namespace cuport
}
#define CUPORT_LAUNCH_BOUNDS(...)                                                                  \
  __launch_bounds__(::cuport::detail::bound_threads(__VA_ARGS__),                                  \
                    ::cuport::detail::bound_wavefronts(__VA_ARGS__))
#else
#define CUPORT_LAUNCH_BOUNDS(...) __launch_bounds__(__VA_ARGS__)
#endif

#endif
