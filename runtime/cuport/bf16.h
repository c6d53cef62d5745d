// The bfloat16 types, with what no renaming could mend: HIP lacks atomicAdd and __ldg for them, and
// its operators on pairs compare the wrong lanes. As in CUDA, the half-precision types come too.
#ifndef CUPORT_BF16_H
#define CUPORT_BF16_H

#include "fp16.h"

#if defined(CUPORT_AMD)
#include <hip/hip_bf16.h>
#elif defined(CUPORT_NVIDIA)
#include <cuda_bf16.h>
#endif

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
CUPORT_HALF_ATOMIC_ADD(__hip_bfloat16, __hadd)
CUPORT_HALF_ATOMIC_ADD(__hip_bfloat162, __hadd2)

template <class = void> CUPORT_DEVICE __hip_bfloat16 __ldg(const __hip_bfloat16 *address) {
  return *address;
}
template <class = void> CUPORT_DEVICE __hip_bfloat162 __ldg(const __hip_bfloat162 *address) {
  return *address;
}

CUPORT_MEND_OPERATOR(__hip_bfloat162, <, __hblt2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, <=, __hble2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, >, __hbgt2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, >=, __hbge2(left, right))
CUPORT_MEND_OPERATOR(__hip_bfloat162, !=, __hneu(left.x, right.x) && __hneu(left.y, right.y))
}
#endif

#endif
