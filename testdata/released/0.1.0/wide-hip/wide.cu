// Reaches many parts of the runtime.
#include <hip/library_types.h>
#include "cuport/groups.h"
#include "cuport/groups_reduce.h"
#include <hipblas/hipblas.h>
#include "cuport/fp16.h"
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include "cuport/atomics.h"
#include "cuport/blas_gemm.h"
#include "cuport/convert.h"
#include "cuport/directed.h"
#include "cuport/fp16_convert.h"
#include "cuport/half_compare.h"
#include "cuport/simd.h"

namespace cg = cuport::groups;

__global__ void mix(unsigned *words, float *x, __half *h) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  x[0] = cg::reduce(tile, x[1], cg::plus<float>()) + cuport::fadd_rz(x[2], x[3]);
  words[0] = cuport::ballot_sync(~0u, x[0] > 0) + cuport::vadd4(words[1], words[2]);
  words[1] = __byte_perm(words[1], words[2], 0x3210) + cuport::float2uint_rn(x[4]);
  atomicAdd_block(words, cuport::reduce_add_sync(~0u, words[3]));
  h[0] = cuport::hmax(h[1], cuport::float2half_rd(x[5]));
}

void run(hipblasHandle_t handle, unsigned *words, float *x, __half *h) {
  float *pinned, one = 1;
  hipHostMalloc(&pinned, sizeof one);
  hipFuncSetAttribute((const void *)mix, hipFuncAttributeMaxDynamicSharedMemorySize, 0);
  mix<<<1, 32>>>(words, x, h);
  cuportblasGemmEx(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, 1, 1, 1, &one, h, HIP_R_16F, 1, h, HIP_R_16F, 1,
               &one, x, HIP_R_32F, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  hipGetErrorString(hipDeviceSynchronize());
}
