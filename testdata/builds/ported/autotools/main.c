#if defined(HAVE_LIBCUDART) && defined(HAVE_CUDA_RUNTIME_H)
#include <cuda_runtime.h>
#endif
void start(void);
int main(void) {
  start();
  return cudaDeviceSynchronize();
}
