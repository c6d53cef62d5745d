#include <cub/warp/warp_reduce.cuh>
#include <cuda/std/array>
#include <cuda_runtime.h>

using WarpSum = cub::WarpReduce<float>;
static_assert(sizeof(cub::BlockReduce<float, 64>::TempStorage) > 0, "the rest of CUB is there");

__global__ void sum_forces(const float *forces, float *total) {
  __shared__ WarpSum::TempStorage storage;
  cuda::std::array<float, 2> pair{{forces[threadIdx.x], 0}};
  pair[1] = __shfl_xor_sync(0xffffffff, pair[0], 1);
  __syncwarp();
  float sum = WarpSum(storage).Sum(max(pair[0], pair[1]));
  if (threadIdx.x == 0)
    *total = sum;
}

cudaError_t prepare(cudaGraph_t graph, cudaGraphExec_t *old_form, cudaGraphExec_t *short_form) {
  cudaFuncAttributes attributes;
  if (cudaError_t status = cudaFuncGetAttributes(&attributes, sum_forces))
    return status;
  if (cudaError_t status = cudaGraphInstantiate(old_form, graph, nullptr, nullptr, 0))
    return status;
  return cudaGraphInstantiate(short_form, graph);
}
