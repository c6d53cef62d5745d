// options: --arch gfx90a,gfx942
#include <nvml.h>
#define ERROR_OF(name) cudaError##name
__device__ float fetch(cudaTextureObject_t t) { return tex1Dfetch<float>(t, 0); }
int code = ERROR_OF(MemoryAllocation);
#define BLAS_HEADER <cublas_v2.h>
#include BLAS_HEADER
