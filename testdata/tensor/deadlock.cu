// Right on NVIDIA's GPUs. In a 64-lane wavefront, whichever warp runs first waits for the other.
#include <cuda/barrier>

extern "C" __global__ void kernel(float *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ float value;
  if (threadIdx.x == 0)
    init(&barrier, 64);
  __syncthreads();
  if (threadIdx.x < 32) {
    for (int round = 0; round < 4; round++) {
      value = round;
      barrier.arrive_and_wait();
      barrier.arrive_and_wait();
    }
  } else {
    for (int round = 0; round < 4; round++) {
      barrier.arrive_and_wait();
      out[threadIdx.x] += value;
      barrier.arrive_and_wait();
    }
  }
}
