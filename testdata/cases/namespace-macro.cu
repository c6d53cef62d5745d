// Expected: a port that compiles, or a finding.
#include <cub/warp/warp_reduce.cuh>
#define PRIMITIVES cub
__global__ void total(int *out) {
  __shared__ PRIMITIVES::WarpReduce<int>::TempStorage room;
  *out = PRIMITIVES::WarpReduce<int>(room).Sum(1);
}
