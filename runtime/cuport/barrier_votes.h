// SPDX-License-Identifier: MIT
// __syncthreads_count, _or and _and. HIP's reduce across whole wavefronts, so they read junk from
// threads that have returned. These count the threads that are left, as CUDA's do.
#ifndef CUPORT_BARRIER_VOTES_H
#define CUPORT_BARRIER_VOTES_H

#include "detail/warp/lanes_amd.h"
#include "qualifiers.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace cuport {
namespace detail {

// Any thread may have returned, so all of them clear the total. The last barrier keeps the next
// call from clearing it before everyone has read it.
CUPORT_DEVICE int count_in_block(bool vote) {
  __shared__ int total;
  const int ayes = __builtin_popcountll(__builtin_amdgcn_ballot_w64(vote));
  const unsigned first_running = __builtin_amdgcn_readfirstlane(wavefront_lane());
  __hip_atomic_store(&total, 0, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  if (wavefront_lane() == first_running)
    __hip_atomic_fetch_add(&total, ayes, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
  __syncthreads();
  const int result = total;
  __syncthreads();
  return result;
}

} // namespace detail
} // namespace cuport

CUPORT_DEVICE int(__syncthreads_count)(int vote) CUPORT_PREFERRED {
  return cuport::detail::count_in_block(vote);
}
CUPORT_DEVICE int(__syncthreads_or)(int vote) CUPORT_PREFERRED {
  return cuport::detail::count_in_block(vote) != 0;
}
CUPORT_DEVICE int(__syncthreads_and)(int vote) CUPORT_PREFERRED {
  return cuport::detail::count_in_block(!vote) == 0;
}
}
#endif

#endif
