// Expected: the two kernels differ only in a parameter's name, so both get divergent-barrier.
__global__ void first(float *v, int pixels) {
  for (int i = threadIdx.x; i < pixels; i += blockDim.x) { v[i] = 0; __syncthreads(); }
}
__global__ void second(float *v, int background) {
  for (int i = threadIdx.x; i < background; i += blockDim.x) { v[i] = 0; __syncthreads(); }
}
