// Expected: the program ends. A runtime call inside a stream's callback is refused or tolerated by
// CUDA and was seen to deadlock HIP, so the port should name it.
#include <cuda_runtime.h>
static void CUDART_CB release(void *buffer) { cudaFree(buffer); }
void later(cudaStream_t stream, void *buffer) { cudaLaunchHostFunc(stream, release, buffer); }
