// A generator's state has no constructor in cuRAND, and one in hipRAND.
#include <curand_kernel.h>

typedef curandStatePhilox4_32_10_t Philox;
struct Walker {
  float place;
  Philox state;
};

__device__ curandState states[64];
static __device__ struct curandStateMRG32k3a grid[2][32];
__constant__ Walker start;
__device__ curandState *allocated;

__global__ void step(float *places) {
  __shared__ Walker walkers[32];
  walkers[threadIdx.x] = start;
  places[threadIdx.x] = curand_uniform(&walkers[threadIdx.x].state) +
                        curand_uniform(&states[threadIdx.x]) +
                        curand_uniform(&grid[1][threadIdx.x]);
}

size_t bytes_of_states() {
  size_t bytes;
  cudaGetSymbolSize(&bytes, states);
  return bytes;
}
