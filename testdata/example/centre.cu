// One warp centres one row. After a plain rename this is wrong on a GPU with 64 lanes: every
// second row gets the mean of the row before it, from lane 0 of their shared wavefront.
#include "centre.h"
#include "check.h"

__global__ void centre(float *readings, int rows) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index / kRowLength >= rows) return;
  float sum = readings[index];
  for (int step = kRowLength / 2; step > 0; step /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, step);
  readings[index] -= __shfl_sync(0xffffffff, sum, 0) / kRowLength;
}

void centre_rows(float *readings, int rows, cudaStream_t stream) {
  const int rows_per_block = 4;
  int blocks = (rows + rows_per_block - 1) / rows_per_block;
  centre<<<blocks, rows_per_block * kRowLength, 0, stream>>>(readings, rows);
  check(cudaGetLastError(), "launch");
}
