// Expected: two sums. The storage is used twice with no barrier between, which CUB forbids but
// often survives; it was seen to go wrong on AMD, so the port should name the second use.
#include <cub/block/block_reduce.cuh>
__global__ void both(const int *a, const int *b, int *out) {
  typedef cub::BlockReduce<int, 64> Reduce;
  __shared__ Reduce::TempStorage room;
  int first = Reduce(room).Sum(a[threadIdx.x]);
  int second = Reduce(room).Sum(b[threadIdx.x]);
  if (threadIdx.x == 0) out[0] = first, out[1] = second;
}
