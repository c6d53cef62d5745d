// Sums what is left of some samples after a decay, on a GPU or on the CPU.
#include "CudaCheck.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif
#ifdef __NVCC__
#include <cublasXt.h>
#endif

__host__ __device__ inline float left(int sample) {
#ifdef __CUDA_ARCH__
  return __half2float(__float2half(0.5f)) * sample;
#else
  return 0.5f * sample;
#endif
}

#ifdef __CUDACC__
__device__ float total;

__global__ void clear() { total = 0; }

template <class Real, int Rounds> __global__ void sum(int count) {
  Real value = threadIdx.x < count ? Rounds * left(threadIdx.x) : 0;
  for (int step = warpSize / 2; step > 0; step /= 2)
    value += __shfl_down_sync(0xffffffff, value, step);
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  if (lane == 0)
    atomicAdd(&total, value);
}

static float run(int count) {
  cudaStream_t stream;
  cudaEvent_t started, ended;
  float answer;
  checkCuda(cudaStreamCreate(&stream));
  checkCuda(cudaEventCreate(&started));
  checkCuda(cudaEventCreate(&ended, cudaEventBlockingSync));
  clear<<<1, 1>>>();
  sum<float, 1><<<1, 64, 0, stream>>>(count);
  checkCuda(cudaEventRecord(ended, stream));
  checkCuda(cudaEventSynchronize(ended));
  checkCuda(cudaMemcpyFromSymbol(&answer, total, sizeof answer));
  return answer;
}
#else
static float run(int count) { return count ? left(count - 1) + run(count - 1) : 0; }
#endif

int main() { printf("%g\n", run(40)); }
