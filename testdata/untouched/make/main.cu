#include <omp.h>

#ifndef __CUDA_NO_HALF_OPERATORS__
#error "The Makefile defines this"
#endif

extern "C" int wait_for_gpu();

__global__ void work(float *v) { v[threadIdx.x] *= 2; }

int main() {
#pragma omp parallel
  cudaSetDevice(omp_get_thread_num());
  work<<<1, 1>>>(nullptr);
  return wait_for_gpu();
}
