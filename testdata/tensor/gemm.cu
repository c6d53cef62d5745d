// The inner loops that tools/bench-wmma counts: C += A * B in half precision, with float sums. With
// ROCWMMA defined it is HIP for AMD's rocWMMA, where a whole wavefront does a warp's work.
#ifdef ROCWMMA
#include <rocwmma/rocwmma.hpp>
namespace wmma = rocwmma;
using Half = _Float16;
#define LANES __builtin_amdgcn_wavefrontsize()
#else
#include <mma.h>
using namespace nvcuda;
using Half = half;
#define LANES 32
#endif

// Each warp has Tiles by Tiles results of 16 by 16. A has rows of `depth`, and B columns.
template <int Tiles, bool Scales>
__device__ void gemm(const Half *a, const Half *b, float *c, unsigned depth) {
  const unsigned width = 16 * Tiles, warp = threadIdx.x / LANES;
  a += warp * width * depth;
  c += warp * width * width;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, Half, wmma::row_major> left[Tiles];
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Half, wmma::col_major> right[Tiles];
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums[Tiles * Tiles];
#pragma unroll
  for (int tile = 0; tile < Tiles * Tiles; tile++) {
    wmma::load_matrix_sync(sums[tile], c + tile / Tiles * 16 * width + tile % Tiles * 16, width, wmma::mem_row_major);
#pragma unroll
    for (int at = 0; Scales && at < sums[tile].num_elements; at++)
      sums[tile].x[at] *= 2;
  }
#pragma unroll 1
  for (unsigned done = 0; done < depth; done += 16) {
#pragma unroll
    for (int line = 0; line < Tiles; line++) {
      wmma::load_matrix_sync(left[line], a + line * 16 * depth + done, depth);
      wmma::load_matrix_sync(right[line], b + line * 16 * depth + done, depth);
    }
#pragma unroll
    for (int tile = 0; tile < Tiles * Tiles; tile++)
      wmma::mma_sync(sums[tile], left[tile / Tiles], right[tile % Tiles], sums[tile]);
  }
#pragma unroll
  for (int tile = 0; tile < Tiles * Tiles; tile++)
    wmma::store_matrix_sync(c + tile / Tiles * 16 * width + tile % Tiles * 16, sums[tile], width, wmma::mem_row_major);
}

#define GEMM(name, ...) \
  extern "C" __global__ void __launch_bounds__(256) name(const Half *a, const Half *b, float *c, unsigned depth) { \
    gemm<__VA_ARGS__>(a, b, c, depth); \
  }
GEMM(tiles_1, 1, false)
GEMM(tiles_2, 2, false)
GEMM(tiles_4, 4, false)
GEMM(scaled_2, 2, true)
