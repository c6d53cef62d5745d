// A line that ends in a rule's name gets that finding, and no other line gets any.
#include <alloca.h>
#include <cooperative_groups.h>
#include <cstdlib>
#include <cub/block/block_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>
namespace cg = cooperative_groups;

__device__ int round_up(int n, int step) { return (n + step - 1) / step * step; }
__global__ void bounds(int padded, int n) {
  for (int i = threadIdx.x; i < padded; i += blockDim.x) __syncthreads(); // divergent-barrier
  const int whole = (n + 255) / 256 * 256, more = whole + 1;
  for (int i = threadIdx.x; i < whole; i += 128) __syncthreads();
  for (int i = threadIdx.x; i < more; i += 128) __syncthreads(); // divergent-barrier
  for (int i = threadIdx.x; i < ((n + 255) & ~255); i += 128) __syncthreads();
  for (int i = threadIdx.x; i < ((n + 63) & ~(64 - 1)); i += 128) __syncthreads(); // divergent-barrier
#if __CUDA_ARCH__ < 300
  if (threadIdx.x) __syncthreads();
#endif
  for (int i = threadIdx.x; i < round_up(n, blockDim.x); i += blockDim.x) __syncthreads();
  for (int i = threadIdx.x; i < round_up(n, 3); i += blockDim.x) __syncthreads(); // divergent-barrier
}

__global__ void locks(int *lock) {
  auto tile = cg::this_thread_block();
  auto block = cg::tiled_partition<32>(tile);
  if (tile.thread_rank() == 0)
    while (atomicCAS(lock, 0, 1)) {}
  if (block.thread_rank() == 0)
    while (atomicCAS(lock, 0, 1)) {} // spin-lock
}

template <class T> __device__ T share(T value) { return __shfl_sync(~0u, value, 0); }
__device__ void fetch(int &value) { value = __shfl_sync(~0u, value, 0); }
__device__ int twice(int value) { return 2 * value; }
__global__ void unset(int *next, int n) {
  int first, second, third, fourth, fifth, sixth = 0;
  if (threadIdx.x % 32 == 0) {
    first = atomicAdd(next, 32);
    second = third = fourth = sixth = first;
  }
  next[1] = share(first); // unset-value
  next[2] = twice(second); // unset-value
  fetch(third);
  if (threadIdx.x % 32 == 0) next[3] = twice(fourth);
  if (n) fifth = 1; else fifth = 2;
  next[4] = share(fifth) + share(sixth);
}

#define GIVE(value) return value
__device__ float *nothing(float *p) {} // missing-return
__device__ bool guarded(int *p, int i) { if (i < 4) { p[i] = 1; return true; } } // missing-return
__device__ int early(int *p) { if (!p) return -1; *p = twice(1); } // missing-return
__device__ int calls(int *p) { fetch(*p); } // missing-return
template <class T> __device__ T each(T *p) { for (int i = 0; i < 4; i++) p[i] = twice(i); } // missing-return
__device__ int chain(int i) { if (i) return 1; else if (!i) return 2; }
__device__ int choice(int i) { switch (i) { case 0: return 1; case 1: return 2; } }
__device__ int endless(int *p) { while (true) if (++*p > 3) return 1; }
__device__ int by_macro() { GIVE(1); }
__device__ int stops() { __trap(); }
int throws() { throw 1; }
int leaves() { std::exit(1); }
struct Made { __device__ Made(); __device__ ~Made() {} int set(int v); int value; };
__device__ Made::Made() {}
int Made::set(int v) { value = v; } // missing-return

__device__ void tail(float *s, int t) {
  s[t] += s[t + 32];
  s[t] += s[t + 16]; // missing-syncwarp
  s[t] += s[t + 8];
}
__device__ void volatile_tail(volatile float *s, int t) { s[t] += s[t + 32]; s[t] += s[t + 16]; }
__global__ void looped(float *out) {
  extern __shared__ float s[];
  for (int d = 16; d > 0; d >>= 1)
    if (threadIdx.x < d) s[threadIdx.x] += s[threadIdx.x + d]; // missing-syncwarp
}
__global__ void synced(float *out) {
  __shared__ float s[64];
  const int t = threadIdx.x;
  for (int d = 16; d > 0; d >>= 1) { if (t < d) s[t] += s[t + d]; __syncwarp(); }
  s[t] += s[t + 2];
  __syncwarp();
  s[t] += s[t + 1];
  __syncthreads();
  out[t] = s[t + 2] + s[t + 4];
}

typedef cub::BlockReduce<int, 64> Reduce;
__global__ void object(int *v) {
  __shared__ Reduce::TempStorage room;
  Reduce sum(room);
  v[0] = sum.Sum(v[threadIdx.x]);
  v[1] = sum.Sum(v[threadIdx.x]); // storage-reuse
}
__global__ void rows(int *v) {
  __shared__ typename cub::BlockReduce<int, 64>::TempStorage room;
  for (int i = 0; i < 4; i++) v[i] = Reduce(room).Sum(i); // storage-reuse
}
__global__ void apart(int *v, bool all) {
  __shared__ Reduce::TempStorage room, other;
  __shared__ cub::WarpReduce<int>::TempStorage small;
  if (all) v[0] = Reduce(room).Sum(1); else v[0] = Reduce(room).Sum(1, 3);
  v[1] = Reduce(other).Sum(2);
  for (int i = 0; i < 4; i++) { __syncthreads(); v[i] = Reduce(room).Sum(i); }
  v[2] = cub::WarpReduce<int>(small).Sum(1) + cub::WarpReduce<int>(small).Sum(2);
}

__device__ unsigned on_gpu;
__managed__ unsigned on_both;
__global__ void flags(int n) {
  __shared__ unsigned near;
  atomicOr(&near, 1);
  atomicOr(&on_gpu, 1);
  atomicOr(&on_both, 1); // host-memory-atomic
  *(int *)__builtin_alloca(n) = 0; // device-alloca
}
int on_host(int n) { return *(int *)alloca(n) = 0; }
