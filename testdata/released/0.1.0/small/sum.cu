#include <cuda_runtime.h>

__global__ void sum(int *n) { *n += __shfl_down_sync(~0u, *n, 1); }

void run(int *n) {
  cudaRuntimeGetVersion(n);
  sum<<<1, 32>>>(n);
  cudaFree(n);
}
