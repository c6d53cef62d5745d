// Expected: findings. ROCm fills sharedMemPerMultiprocessor with the sum over all compute units,
// maxBlocksPerMultiProcessor with 2, unifiedAddressing with another property, maxTexture2DLinear
// with 0, and refuses a launch of 2^32 threads in x although maxGridSize[0] allows it.
__global__ void step(char *bytes, size_t count) {
  for (size_t at = blockIdx.x * 256ull + threadIdx.x; at < count; at += gridDim.x * 256ull) bytes[at]++;
}
size_t plan(char *bytes, size_t count, size_t tile) {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  if (!gpu.unifiedAddressing || gpu.maxTexture2DLinear[0] < 1024) return 0;
  size_t blocks = (count + 255) / 256, most = gpu.maxGridSize[0];
  step<<<blocks < most ? blocks : most, 256>>>(bytes, count);
  return gpu.sharedMemPerMultiprocessor / tile + gpu.maxBlocksPerMultiProcessor;
}
