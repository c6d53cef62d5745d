#include <cuda_runtime.h>
void start(float *);
extern "C" int entry() {
  start(nullptr);
  return cudaDeviceSynchronize();
}
