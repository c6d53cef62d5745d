// Expected: compiles for AMD after the port, as it does before it.
#include "version_shim.h"
void bring(void *p, size_t n, int device) {
#if CUDART_VERSION >= 13000
  cudaMemLocation where{};
  where.type = cudaMemLocationTypeDevice;
  where.id = device;
  cudaMemPrefetchAsync(p, n, where, 0, 0);
#else
  cudaMemPrefetchAsync(p, n, device, 0);
#endif
}
