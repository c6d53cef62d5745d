#include "scale.cuh"

int main() {
  float *values;
  if (cudaMalloc(&values, 32 * sizeof *values) != cudaSuccess)
    return 1;
  scale<<<1, 32>>>(values);
  return finish() ? 0 : 1;
}
