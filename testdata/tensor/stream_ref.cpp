// cuda::stream_ref, over a runtime that this file imitates.
#include <cstdio>
#include <cuda/stream_ref>
#include <cuda_runtime_api.h>
#include <stdexcept>

static cudaError_t state = cudaErrorNotReady;
static const cudaStream_t stream = reinterpret_cast<cudaStream_t>(7);

hipError_t hipStreamQuery(cudaStream_t) { return state; }
hipError_t hipStreamSynchronize(cudaStream_t) {
  return state = state == cudaErrorNotReady ? cudaSuccess : cudaErrorUnknown;
}
hipError_t hipStreamGetPriority(cudaStream_t given, int *priority) {
  *priority = int(reinterpret_cast<size_t>(given));
  return cudaSuccess;
}
hipError_t hipGetLastError() { return state; }
const char *hipGetErrorString(hipError_t) { return "broken"; }

int main() {
  const cuda::stream_ref borrowed = stream;
  std::printf("ready %d, priority %d, ", borrowed.ready(), borrowed.priority());
  std::printf("equal %d, ", borrowed == stream && borrowed != cuda::stream_ref());
  borrowed.wait();
  std::printf("ready %d, ", borrowed.ready());
  try {
    borrowed.wait();
  } catch (const std::runtime_error &error) {
    std::printf("threw %s\n", error.what());
  }
}
