// Reaches many parts of the runtime.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

namespace cg = cooperative_groups;

__global__ void mix(unsigned *words, float *x, __half *h) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  x[0] = cg::reduce(tile, x[1], cg::plus<float>()) + __fadd_rz(x[2], x[3]);
  words[0] = __ballot_sync(~0u, x[0] > 0) + __vadd4(words[1], words[2]);
  words[1] = __byte_perm(words[1], words[2], 0x3210) + __float2uint_rn(x[4]);
  atomicAdd_block(words, __reduce_add_sync(~0u, words[3]));
  h[0] = __hmax(h[1], __float2half_rd(x[5]));
}

void run(cublasHandle_t handle, unsigned *words, float *x, __half *h) {
  float *pinned, one = 1;
  cudaMallocHost(&pinned, sizeof one);
  cudaFuncSetAttribute(mix, cudaFuncAttributeMaxDynamicSharedMemorySize, 0);
  mix<<<1, 32>>>(words, x, h);
  cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, h, CUDA_R_16F, 1, h, CUDA_R_16F, 1,
               &one, x, CUDA_R_32F, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  cudaGetErrorString(cudaDeviceSynchronize());
}
