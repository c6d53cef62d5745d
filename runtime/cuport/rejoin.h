// SPDX-License-Identifier: MIT
// A point where the lanes of a wavefront that a branch has parted run together again. It is no
// instruction: the compiler may not copy it into the branch, so what stands before it runs first.
#ifndef CUPORT_REJOIN_H
#define CUPORT_REJOIN_H

#include "detail/platform.h"

#if defined(__cplusplus) && (defined(CUPORT_AMD) || defined(CUPORT_NVIDIA))
#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

extern "C++" {
namespace cuport {

CUPORT_HOST_DEVICE void rejoin() {
#if defined(CUPORT_AMD) && defined(__HIP_DEVICE_COMPILE__)
  __builtin_amdgcn_wave_barrier();
#endif
}

} // namespace cuport
}
#endif
#endif
