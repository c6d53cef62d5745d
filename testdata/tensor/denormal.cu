// Each sum is 16 times 2^-20, which is a denormal in half precision.
#include <mma.h>
using namespace nvcuda::wmma;

extern "C" __global__ void kernel(float *out) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(a, 0x1p-20f);
  fill_fragment(b, 1);
  fill_fragment(c, 0);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}
