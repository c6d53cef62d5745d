// Expected: *peak is 63.
__global__ void highest(int *peak) { atomicMax(peak, (int)threadIdx.x); }
int main() {
  int *peak;
  cudaMallocManaged(&peak, sizeof *peak);
  *peak = 0;
  highest<<<1, 64>>>(peak);
  cudaDeviceSynchronize();
  return *peak != 63;
}
