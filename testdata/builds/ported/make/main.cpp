#include <cuda_runtime.h>
static_assert(__cplusplus == 201103L, "the host keeps its standard");
void start();
int main() {
  start();
  return cudaDeviceSynchronize();
}
