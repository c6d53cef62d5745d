// Each conditional picks on AMD the branch that it picked on CUDA; the assertions check it.
#if !defined(__CUDACC__) || !defined __NVCC__ || __CUDACC_VER_MAJOR__ < 9
#error "not a GPU compiler"
#endif
#if !defined(CUDART_VERSION) || !defined(__CUDA_RUNTIME_H__) || !defined(__DRIVER_TYPES_H__)
#error "the runtime is not seen"
#endif
#if !__has_include(<cuda_runtime.h>)
#error "the header is not found"
#endif

__host__ __device__ int pass() {
#ifdef __CUDA_ARCH__
  static_assert(__CUDA_ARCH__ >= 700, "a current GPU");
  return threadIdx.x;
#else
  return -1;
#endif
}

#if CUDART_VERSION < 9000
#define __shfl_sync(mask, value, lane) __shfl(value, lane)
#endif
__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }

__device__ void wait_for_producer() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#elif __CUDA_ARCH__ >= 600
  __syncthreads();
#endif
#if __CUDA_ARCH__ == 750
  __threadfence();
#endif
}

#if 0
void old() { cudaCtxResetPersistingL2Cache(); }
#endif
