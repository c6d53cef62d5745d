// Expected: each row arrives whole, because CUDA copies pageable memory to its own buffer before it
// returns. HIP may read the vector after it is freed, so the port must wait or name the copy.
#include <cuda_runtime.h>
#include <vector>
void upload(char *device, size_t pitch, int images, cudaStream_t stream) {
  for (int i = 0; i < images; i++) {
    std::vector<char> pixels(64 * 64, char(i));
    cudaMemcpy2DAsync(device + i * 64 * pitch, pitch, pixels.data(), 64, 64, 64, cudaMemcpyHostToDevice, stream);
  }
}
