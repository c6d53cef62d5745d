// D = A * B + C through AMD's rocWMMA, which knows the matrix instructions' register layouts
// independently of the simulator. All matrices are row-major, and one wavefront does the work.
#include <hip/hip_runtime.h>
#include <rocwmma/rocwmma.hpp>

using namespace rocwmma;

template <int Size, int Depth, class Factor, class Sum>
__device__ void multiply(const Factor *a, const Factor *b, Sum *c) {
  fragment<matrix_a, Size, Size, Depth, Factor, row_major> left;
  fragment<matrix_b, Size, Size, Depth, Factor, row_major> right;
  fragment<accumulator, Size, Size, Depth, Sum> sum;
  load_matrix_sync(left, a, Depth);
  load_matrix_sync(right, b, Size);
  load_matrix_sync(sum, c, Size, mem_row_major);
  mma_sync(sum, left, right, sum);
  store_matrix_sync(c, sum, Size, mem_row_major);
}

using f16 = float16_t;
using bf16 = bfloat16_t;
using f32 = float;

#define KERNEL(size, depth, Factor, Sum)                                                           \
  extern "C" __global__ void multiply_##size##_##depth##_##Factor##_##Sum(                         \
      const Factor *a, const Factor *b, Sum *c) {                                                  \
    multiply<size, depth>(a, b, c);                                                                \
  }

KERNEL(16, 32, f16, f32)
KERNEL(16, 32, bf16, f32)
KERNEL(16, 16, f16, f16)
KERNEL(16, 16, bf16, bf16)
#ifndef __gfx1100__
KERNEL(32, 16, f16, f32)
KERNEL(32, 16, bf16, f32)
#endif
