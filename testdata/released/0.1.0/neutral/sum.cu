#include "gpu_port.h"
#include "cuport/warp.h"

__global__ void sum(int *n) { *n += gpu_shfl_down_sync(~0u, *n, 1); }

void run(int *n) {
  gpuRuntimeGetVersion(n);
  sum<<<1, 32>>>(n);
  gpuFree(n);
}
