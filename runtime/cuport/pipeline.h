// SPDX-License-Identifier: MIT
// CUDA's primitives for asynchronous copies and split barriers: __pipeline_* and __mbarrier_*.
// Ported code keeps their names, which HIP does not use.
#ifndef CUPORT_PIPELINE_H
#define CUPORT_PIPELINE_H

#include "rejoin.h"

#if defined(CUPORT_DEVICE_COMPILER) && defined(CUPORT_NVIDIA)
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>
#elif defined(CUPORT_DEVICE_COMPILER)
#include "detail/async/copy.h"
#include "detail/async/phases.h"

extern "C++" {
namespace cuport {
namespace detail {
using BlockPhases = Phases<::cuda::thread_scope_block>;
}
} // namespace cuport

using __mbarrier_t = cuport::detail::BlockPhases::Word;
using __mbarrier_token_t = cuport::detail::BlockPhases::Word;

CUPORT_DEVICE unsigned __mbarrier_maximum_count() { return (1 << 14) - 1; }
CUPORT_DEVICE void __mbarrier_init(__mbarrier_t *barrier, unsigned expected) {
  *barrier = cuport::detail::BlockPhases::first(expected);
}
CUPORT_DEVICE void __mbarrier_inval(__mbarrier_t *) {}
CUPORT_DEVICE __mbarrier_token_t __mbarrier_arrive(__mbarrier_t *barrier) {
  return cuport::detail::BlockPhases(*barrier).arrive(1, false);
}
CUPORT_DEVICE __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t *barrier) {
  return cuport::detail::BlockPhases(*barrier).arrive(1, true);
}
CUPORT_DEVICE unsigned __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return cuport::detail::BlockPhases::pending(token);
}
CUPORT_DEVICE bool __mbarrier_test_wait_parity(__mbarrier_t *barrier, bool parity) {
  return cuport::detail::BlockPhases(*barrier).has_ended(parity);
}
CUPORT_DEVICE bool __mbarrier_test_wait(__mbarrier_t *barrier, __mbarrier_token_t token) {
  return __mbarrier_test_wait_parity(barrier, cuport::detail::BlockPhases::parity(token));
}
// The time is only an upper limit.
CUPORT_DEVICE bool __mbarrier_try_wait_parity(__mbarrier_t *barrier, bool parity, unsigned) {
  return __mbarrier_test_wait_parity(barrier, parity);
}
CUPORT_DEVICE bool __mbarrier_try_wait(__mbarrier_t *barrier, __mbarrier_token_t token, unsigned) {
  return __mbarrier_test_wait(barrier, token);
}

CUPORT_DEVICE void __pipeline_memcpy_async(void *destination, const void *source, size_t bytes,
                                           size_t zeros = 0) {
  cuport::detail::copy_padded(destination, source, bytes, bytes - zeros);
}
CUPORT_DEVICE void __pipeline_commit() {}
CUPORT_DEVICE void __pipeline_wait_prior(size_t) { cuport::detail::finish_copies(); }
// It would add an arrival to those expected, and make that arrival when the copies are done.
CUPORT_DEVICE void __pipeline_arrive_on(__mbarrier_t *) {}
}
#endif
#endif
