// Right result: a finding at the launch, or a port that runs it. CUDA takes 2^23 blocks of 1,024
// threads; HIP needs gridDim.x * blockDim.x to stay below 2^32, and the kernel does not run.
__global__ void wipe(unsigned char *bytes) {
  bytes[(size_t)blockIdx.x * blockDim.x + threadIdx.x] = 0;
}

void wipe_eight_gibibytes(unsigned char *bytes) { wipe<<<1 << 23, 1024>>>(bytes); }
