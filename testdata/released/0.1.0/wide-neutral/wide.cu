// Reaches many parts of the runtime.
#include "gpu_port.h"
#if defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/library_types.h>
#endif
#include "cuport/groups.h"
#include "cuport/groups_reduce.h"
#include GPU_INCLUDE_CUBLAS_V2_H
#include "cuport/fp16.h"
#include GPU_INCLUDE_FP16_H
#include "cuport/atomics.h"
#include "cuport/blas_gemm.h"
#include "cuport/convert.h"
#include "cuport/directed.h"
#include "cuport/fp16_convert.h"
#include "cuport/half_compare.h"
#include "cuport/simd.h"

namespace cg = gpu_cooperative_groups;

__global__ void mix(unsigned *words, float *x, __half *h) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  x[0] = cg::reduce(tile, x[1], cg::plus<float>()) + gpu_fadd_rz(x[2], x[3]);
  words[0] = gpu_ballot_sync(~0u, x[0] > 0) + gpu_vadd4(words[1], words[2]);
  words[1] = __byte_perm(words[1], words[2], 0x3210) + gpu_float2uint_rn(x[4]);
  atomicAdd_block(words, gpu_reduce_add_sync(~0u, words[3]));
  h[0] = gpu_hmax(h[1], gpu_float2half_rd(x[5]));
}

void run(gpublasHandle_t handle, unsigned *words, float *x, __half *h) {
  float *pinned, one = 1;
  gpuMallocHost(&pinned, sizeof one);
  gpuFuncSetAttribute((const void *)mix, gpuFuncAttributeMaxDynamicSharedMemorySize, 0);
  mix<<<1, 32>>>(words, x, h);
  gpublasGemmEx(handle, GPUBLAS_OP_N, GPUBLAS_OP_N, 1, 1, 1, &one, h, GPU_R_16F, 1, h, GPU_R_16F, 1,
               &one, x, GPU_R_32F, 1, GPUBLAS_COMPUTE_32F, GPUBLAS_GEMM_DEFAULT);
  gpuGetErrorString(gpuDeviceSynchronize());
}
