#include <stdio.h>
static int cudaOwnHelper() { return 0; }
__device__ int total;
void run(int *p) {
  cudaOwnHelper();
  cudaCallOfALaterRelease(p);
  cudaMemcpyToSymbol("total", p, sizeof *p);
  cudaCtxResetPersistingL2Cache();
}
