/* Host code in C, built by a plain compiler against the toolkit's headers. */
#include <cuda.h>
#include <cuda_runtime_api.h>

struct cudaGraphicsResource *shared_buffer;

void *pinned(size_t bytes) {
  void *memory;
  return cuInit(0) == CUDA_SUCCESS && cudaMallocHost(&memory, bytes) == cudaSuccess ? memory : 0;
}

#ifdef __DRIVER_TYPES_H__
int saw_the_runtime;
#else
#error the guard of the runtime was not seen
#endif
