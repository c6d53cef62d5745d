// Expected: findings. CUDA stages a pageable source before cudaMemcpy2DAsync returns, lets kernels
// use a registered host pointer, and keeps portable memory coherent. HIP promises none.
#include <vector>
__global__ void touch(volatile int *flag) { *flag = 1; }
void upload(float *rows, size_t pitch, int *plain, cudaStream_t stream) {
  {
    std::vector<float> zeros(64 * 64);
    cudaMemcpy2DAsync(rows, pitch, zeros.data(), 256, 256, 64, cudaMemcpyHostToDevice, stream);
  }
  cudaHostRegister(plain, 4096, cudaHostRegisterDefault);
  touch<<<1, 1>>>(plain);
  int *flag;
  cudaHostAlloc(&flag, sizeof *flag, cudaHostAllocPortable);
  touch<<<1, 1>>>(flag);
}
