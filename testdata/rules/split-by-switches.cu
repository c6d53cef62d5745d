// The project's own switches split this by vendor: NVIDIA's side stays, and shared code is ported.
#define APP_HIP
#if defined(APP_CUDA)
#include <cuda_runtime.h>
inline int trim() { return cudaCtxResetPersistingL2Cache(); }
#elif defined(APP_HIP)
#include <hip/hip_runtime.h>
inline int trim() { return 0; }
#endif
#ifdef LEFT_HIP
int joint;
#else
int wait() { return cudaDeviceSynchronize(); }
#endif
#ifdef APP_CUDA
__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }
#endif
#ifdef __HIP_PLATFORM_AMD__
// Written for HIP, so its 64 lanes are meant.
__device__ int first(int v) { return __shfl(v, 0) + warpSize; }
#endif
