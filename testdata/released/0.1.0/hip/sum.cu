#include <hip/hip_runtime.h>
#include "cuport/warp.h"

__global__ void sum(int *n) { *n += cuport::shfl_down_sync(~0u, *n, 1); }

void run(int *n) {
  hipRuntimeGetVersion(n);
  sum<<<1, 32>>>(n);
  hipFree(n);
}
