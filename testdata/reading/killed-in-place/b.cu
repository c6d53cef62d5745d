// Expected: `cuport port . --in-place`, killed after a.cuh is rewritten and then run again, gives what
// one whole run gives: cuport::cub32::WarpReduce (32 lanes).
#include "a.cuh"
__global__ void row_sums(int *p) {
  typedef WarpReduce<int> Reduce;
  __shared__ typename Reduce::TempStorage room[2];
  p[threadIdx.x] = Reduce(room[threadIdx.x / 32]).Sum(p[threadIdx.x]);
}
