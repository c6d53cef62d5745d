// Right result: a finding at the launch or at cudaHostRegister. NVIDIA GPUs take the host's own
// pointer to registered memory; on AMD the device's address may differ, and the kernel then faults.
#include <cstdlib>
__global__ void bump(int *v) { v[threadIdx.x] += 1; }

int main() {
  int *v = (int *)aligned_alloc(4096, 4096);
  v[0] = 0;
  cudaHostRegister(v, 4096, cudaHostRegisterDefault);
  bump<<<1, 64>>>(v);
  cudaDeviceSynchronize();
  return v[0] != 1;
}
