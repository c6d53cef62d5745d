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
