#include <cuda_runtime.h>
#include <cusparse.h>
void start(float *);
extern "C" int entry() {
  start(nullptr);
  cusparseDestroy(nullptr);
  return cudaDeviceSynchronize();
}
