#include <cuda_runtime_api.h>

#if CUDART_VERSION < 11000
#error the toolkit is too old
#endif

void *pinned(size_t bytes) {
  void *memory;
  return cudaMallocHost(&memory, bytes) == cudaSuccess ? memory : 0;
}
