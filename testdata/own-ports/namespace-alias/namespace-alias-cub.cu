// Expected: compiles with -DUSE_ROCM after the port, as it does before it.
#ifndef USE_ROCM
#include <cub/block/block_reduce.cuh>
#else
#include <hipcub/hipcub.hpp>
namespace cub = hipcub;
#endif
__global__ void add(float *p) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage room;
  p[0] = Reduce(room).Sum(p[threadIdx.x]);
}
void run(float *p, cudaStream_t s) { add<<<1, 128, 0, s>>>(p); }
