// The last function shows that this file was never built for AMD as it stands, so the build may not
// set the switch. The #else is ported too, and the branch for AMD stays as written.
#ifdef APP_ROCM
#define cudaFree hipFree
typedef __hip_bfloat16 __nv_bfloat16;
__device__ inline int first(int value) { return __shfl(value, 0); }
inline void wait() { hipDeviceSynchronize(); }
#else
__device__ inline int first(int value) { return __shfl(value, 0); }
inline void wait() { cudaDeviceSynchronize(); }
#endif
inline void clear(__nv_bfloat16 *values) { cudaMemset(values, 0, 2); }
