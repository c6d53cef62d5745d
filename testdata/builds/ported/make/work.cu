#include <omp.h>
#ifndef __CUDA_NO_HALF_OPERATORS__
#error "the Makefile defines this"
#endif
#if defined(__CUDA_ARCH__) && (!defined(__OPTIMIZE__) || defined(__FAST_MATH__))
#error "nvcc optimises device code, and keeps the host's fast maths from it"
#endif
static_assert(RELEASE == 13, "the release that ported code is compiled as");
static_assert(__cplusplus >= 201703L, "what ROCm's libraries need");

__device__ int calls;
__global__ void work() { calls++; }

void start() {
#pragma omp parallel
  cudaSetDevice(omp_get_thread_num());
  work<<<1, 1>>>();
}
