// Expected: with -DAPP_USE_HIP the hand-made AMD build sums 64 lanes; cuport should keep that, or report it.
#if defined(APP_USE_HIP)
#include "wave64_vendor_amd.h"
#else
#include <cuda_runtime.h>
#endif
constexpr __device__ int wave() {
#if defined(APP_USE_HIP) && defined(__GFX9__)
  return 64;
#else
  return 32;
#endif
}
template <int lanes> __device__ float total(float v) {
  for (int step = lanes / 2; step > 0; step /= 2) v += __shfl_xor_sync(0xffffffff, v, step, lanes);
  return v;
}
__global__ void rows(float *p) { p[threadIdx.x] = total<wave()>(p[threadIdx.x]); }
