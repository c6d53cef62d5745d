// What programs define for themselves must live beside the runtime's overloads, and stay in use.
#include <algorithm>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>

template <class Wanted, class Value> __host__ __device__ void expect(Value) {
  static_assert(std::is_same<Wanted, Value>::value, "another overload was chosen");
}

struct Own {};
struct Ranked {
  __host__ __device__ bool operator<(Ranked) const { return false; }
};

// Stand-ins for what old GPUs, or host compilers, lack.
#ifdef __HIP__
__device__ Own atomicAdd(__half *, __half) { return {}; }
#if HIP_VERSION_MAJOR < 7
__device__ Own atomicCAS(unsigned short *, unsigned short, unsigned short) { return {}; }
#endif
__device__ Own htanh(__half) { return {}; }
inline Own rsqrtf(float) { return {}; }
inline Own umin(unsigned, unsigned) { return {}; }

__global__ void polyfills(__half *sum, unsigned short *flag) {
  expect<Own>(atomicAdd(sum, *sum));
#if HIP_VERSION_MAJOR < 7
  expect<Own>(atomicCAS(flag, 0, 1));
#endif
  expect<Own>(htanh(*sum));
  expect<__half>(__hmax(*sum, 0.0f));
}

void host_polyfills() {
  expect<Own>(rsqrtf(2));
  expect<Own>(umin(1, 2));
}
#endif

__host__ __device__ inline Own min(float2, float2) { return {}; }
template <class First, class Second> __host__ __device__ Own max(First, Second, int = 0) { return {}; }

// CUDA's overloads win over templates, and leave other types to them.
#define CALLS                                                                                      \
  expect<unsigned>(min(1u, -1));                                                                   \
  expect<int>(min(1, 2));                                                                          \
  expect<float>(min(1.0f, 2.0f));                                                                  \
  expect<double>(max(1.0f, 2.0));                                                                  \
  expect<size_t>(max(size_t(1), size_t(2)));                                                       \
  expect<long long>(::min(1ll, 2ll));                                                              \
  expect<Own>(min(float2(), float2()));                                                            \
  expect<Own>(max("text", 2));                                                                     \
  expect<float>(rsqrt(2.0f));

__host__ __device__ void on_both() { CALLS }

using namespace std;

__global__ void on_device() {
  CALLS
  expect<unsigned>(min(threadIdx.x, 5));
  on_both();
}

void on_host() {
  CALLS
  expect<Ranked>(min(Ranked(), Ranked()));
  expect<long>(min<long>(1, 2u));
  on_both();
}

// A type of the program's own converts to __half, also where the call names the global namespace.
struct Real16 : __half_raw {};
__device__ __half logarithm(Real16 value) { return ::hlog(value); }
