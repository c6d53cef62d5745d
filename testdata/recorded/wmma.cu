// nvcuda::wmma: every shape and type, what each lane's fragment holds, and a warp whose neighbour
// in the wavefront does something else.
#include <cuda_bf16.h>
#include <mma.h>
#include "warp_cases.h"

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;

constexpr unsigned stride = 48, inputs = 32 * stride + 6 * 32;

template <class Value> __device__ Value sample(unsigned seed) { return float(rec::small(seed)); }
template <> __device__ signed char sample(unsigned seed) { return rec::scrambled(seed); }
template <> __device__ unsigned char sample(unsigned seed) { return rec::scrambled(seed); }
template <> __device__ int sample(unsigned seed) { return 0x7fff0000u + rec::scrambled(seed) % 0x20000; }

// Each warp gets a matrix of its own.
template <class Value, int which> __device__ const Value *matrix() {
  __shared__ __align__(32) unsigned char bytes[inputs * sizeof(Value)];
  Value *values = (Value *)bytes;
  for (unsigned at = rec::id(); at < inputs; at += rec::threads())
    values[at] = sample<Value>(at + which * inputs);
  __syncthreads();
  return values + 32 * rec::warp();
}

// Room for this warp's result.
__device__ void *room() {
  __shared__ __align__(32) unsigned char bytes[6][2048];
  return bytes[rec::warp()];
}

// Rows: the three fragments as loaded, the result, and what the result looks like in memory.
template <int M, int N, int K, class Input, class Stored, class Sum, class LayoutA, class LayoutB>
__device__ void product(unsigned *out, int row, const Stored *left, const Stored *right, const Sum *start) {
  const bool by_rows = std::is_same<LayoutA, row_major>::value;
  const unsigned packed = (by_rows ? M : N) + 8;
  Sum *stored = (Sum *)room();
  if (!rec::warp_works())
    return;
  wmma::fragment<wmma::matrix_a, M, N, K, Input, LayoutA> a;
  wmma::fragment<wmma::matrix_b, M, N, K, Input, LayoutB> b;
  wmma::fragment<wmma::accumulator, M, N, K, Sum> c, d;
  wmma::load_matrix_sync(a, left, stride);
  wmma::load_matrix_sync(b, right, stride);
  wmma::load_matrix_sync(c, start, stride, by_rows ? wmma::mem_row_major : wmma::mem_col_major);
  wmma::mma_sync(d, a, b, c);
  wmma::store_matrix_sync(stored, d, packed, by_rows ? wmma::mem_col_major : wmma::mem_row_major);
  __syncwarp();
  Sum seen[M * N / 32];
  for (unsigned n = 0, at = rec::id() % 32; n < M * N / 32; n++, at += 32)
    seen[n] = stored[at / (packed - 8) * packed + at % (packed - 8)];
  rec::put_all(out, row, a.x);
  rec::put_all(out, row + 1, b.x);
  rec::put_all(out, row + 2, c.x);
  rec::put_all(out, row + 3, d.x);
  rec::put_all(out, row + 4, seen);
  __syncwarp();
}

#define MATRICES(Stored, Sum) \
  const Stored *left = matrix<Stored, 0>(), *right = matrix<Stored, 1>(); \
  const Sum *start = matrix<Sum, 2>()

#define THREE_SHAPES(name, Input, Sum, LayoutA, LayoutB) \
  RECORDED(name, 15, THREE_WAVEFRONTS) { \
    MATRICES(Input, Sum); \
    product<16, 16, 16, Input, Input, Sum, LayoutA, LayoutB>(out, 0, left, right, start); \
    product<32, 8, 16, Input, Input, Sum, LayoutB, LayoutB>(out, 5, left, right, start); \
    product<8, 32, 16, Input, Input, Sum, LayoutA, LayoutA>(out, 10, left, right, start); \
  }
THREE_SHAPES(half_to_float, half, float, row_major, col_major)
THREE_SHAPES(half_to_half, half, half, col_major, row_major)
THREE_SHAPES(bfloat, __nv_bfloat16, float, col_major, row_major)
THREE_SHAPES(signed_bytes, signed char, int, row_major, col_major)
THREE_SHAPES(unsigned_bytes, unsigned char, int, col_major, row_major)

RECORDED(tf32, 7, THREE_WAVEFRONTS) {
  MATRICES(float, float);
  product<16, 16, 8, wmma::precision::tf32, float, float, row_major, col_major>(out, 0, left, right, start);
  rec::put(out, 5, wmma::__float_to_tf32(rec::f32(in, 0)));

  // The product drops the low bits of what was not rounded.
  wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, col_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 8, float> c;
  wmma::fill_fragment(a, 1.0019f);
  wmma::load_matrix_sync(b, right, stride);
  wmma::fill_fragment(c, 64.0f);
  wmma::mma_sync(c, a, b, c);
  rec::put_all(out, 6, c.x);
}

RECORDED(doubles, 5, THREE_WAVEFRONTS) {
  const double *left = matrix<double, 0>(), *right = matrix<double, 1>();
  product<8, 8, 4, double, double, double, row_major, col_major>(out, 0, left, right, left + 8 * stride);
}

RECORDED(saturating, 1, 64) {
  MATRICES(signed char, int);
  wmma::fragment<wmma::matrix_a, 16, 16, 16, signed char, row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, signed char, row_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, int> c;
  wmma::load_matrix_sync(a, left, stride);
  wmma::load_matrix_sync(b, right, stride);
  wmma::load_matrix_sync(c, start, stride, wmma::mem_row_major);
  wmma::mma_sync(c, a, b, c, true);
  rec::put_all(out, 0, c.x);
}

using Left = wmma::fragment<wmma::matrix_a, 16, 16, 16, half, row_major>;
using Right = wmma::fragment<wmma::matrix_b, 16, 16, 16, half, row_major>;
using Sums = wmma::fragment<wmma::accumulator, 16, 16, 16, float>;

// A GEMM's loop, with the sums of a warp that has finished still in their registers.
__device__ void accumulate(unsigned *out, unsigned steps) {
  MATRICES(half, float);
  __shared__ __align__(32) float stored[6][256];
  Left a;
  Right b;
  Sums c;
  wmma::load_matrix_sync(c, start, stride, wmma::mem_row_major);
  for (unsigned step = 0; step < steps; step++) {
    wmma::load_matrix_sync(a, left + step * 4 * stride, stride);
    wmma::load_matrix_sync(b, right + step * 2 * stride, stride);
    wmma::mma_sync(c, a, b, c);
  }
  wmma::store_matrix_sync(stored[rec::warp()], c, 16, wmma::mem_row_major);
  __syncthreads();
  rec::put_all(out, 0, *(float(*)[8]) & stored[0][8 * rec::id()]);
}
RECORDED(uneven_loops, 1, THREE_WAVEFRONTS) { accumulate(out, (rec::warp() * 3 + 1) % 5); }
RECORDED(one_warp_block, 1, 32) { accumulate(out, rec::threads() / 16); }

// Code that knows the layout: one product's result is the next one's left side, and single lanes
// change single elements.
RECORDED(changed_elements, 2, THREE_WAVEFRONTS) {
  MATRICES(half, half);
  if (!rec::warp_works())
    return;
  Left a, next;
  Right b;
  Sums c;
  wmma::fragment<wmma::accumulator, 16, 16, 16, half> halves;
  wmma::load_matrix_sync(a, left, stride);
  wmma::load_matrix_sync(b, right, stride);
  wmma::load_matrix_sync(halves, start, stride, wmma::mem_row_major);
  wmma::mma_sync(c, a, b, halves);
  for (int n = 0; n < next.num_elements; n++)
    next.x[n] = c.x[n % c.num_elements];
  if (rec::id() % 32 == 7)
    c.x[3] = 100, b.x[5] = b.x[13] = 2;
  wmma::mma_sync(c, next, b, c);
  rec::put_all(out, 0, c.x);
  wmma::fill_fragment(c, 0.5f);
  ((unsigned *)&a)[1] = ((unsigned *)&a)[5] = 0x3c004000;
  wmma::mma_sync(halves, a, b, c);
  rec::put_all(out, 1, halves.x);
}
