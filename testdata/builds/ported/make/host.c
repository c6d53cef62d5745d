#include <cuda_runtime.h>
int wait_for_gpu(void) { return cudaDeviceSynchronize(); }
