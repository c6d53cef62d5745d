#include "work.h"
#include <cuda_runtime.h>
int main() {
  start();
  return cudaDeviceSynchronize();
}
