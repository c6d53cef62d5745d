// Every name that the file declares stays. Only uses marked "toolkit" may change.
#include <cuda_runtime.h>

template <class cudaStream_t> struct Queue { cudaStream_t handle; };
cudaStream_t shared_queue; // toolkit

struct Device {
  int warpSize;
  int cudaFree(int bytes) { return bytes + warpSize; }
  int lanes() const;
  int release() { return cudaFree(1) + this->cudaFree(2); }
  int release(void *p) { return ::cudaFree(p); } // toolkit
};
int Device::lanes() const { return warpSize; }
struct Card : Device { int width() { return warpSize; } };
int both(Device d, cudaDeviceProp p) { return d.warpSize + p.warpSize; } // toolkit: the type and p's field

namespace mock {
enum Status { cudaSuccess, cudaErrorNotReady };
inline Status cudaDeviceReset() { return cudaSuccess; }
}
namespace mock { inline Status again() { return cudaDeviceReset(); } }
int reset() { return mock::cudaDeviceReset() + cudaDeviceReset(); } // toolkit: the second

__device__ int scopes(int n) {
  int before = warpSize; // toolkit
  {
    int a = 1, warpSize = 8;
    n += a * warpSize;
  }
  for (int warpSize = 0; warpSize < 4; warpSize++) n += warpSize;
  auto twice = [](int warpSize) { return 2 * warpSize; };
  return twice(n * warpSize) + before; // toolkit
}

#ifdef NEVER_BUILT_HERE
#include <missing/third_party.h>
third::Vector<int> unknown_types(third::Handle *cudaError, third::Size warpSize) {
  return third::call(cudaError, warpSize, cudaSuccess); // toolkit: cudaSuccess
}
#else
__device__ int other_branch() { return warpSize; } // toolkit
#endif

static int cudaMemset(int value) { return value; }
int overloads(void *p) { return cudaMemset(1) + cudaMemset(p, 0, 4); } // toolkit: the second

#define SCALE(warpSize) (2 * (warpSize))
#define LOCAL_LANES (warpSize - 1)
int with_local(int warpSize) { return LOCAL_LANES + SCALE(warpSize); }

#define cudaMalloc(p, n) (++allocations, cudaMalloc(p, n)) // toolkit: the inner one
int allocations;
int counted(void **p) { return cudaMalloc(p, 4); }
#undef cudaMalloc
int uncounted(void **p) { return cudaMalloc(p, 4); } // toolkit

int cudaCtxResetPersistingL2Cache(int own) { return own; }
int not_reported() { return cudaCtxResetPersistingL2Cache(3); }
