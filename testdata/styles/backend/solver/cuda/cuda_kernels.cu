#include <solver/cuda/CudaBackend.h>

__global__ void scaleCuda(Vector vector, double factor) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < vector.size)
    vector.values[index] *= factor;
}

bool CudaBackend::scale(Vector vector, double factor) {
  scaleCuda<<<(vector.size + 255) / 256, 256, 0, stream>>>(vector, factor);
  return CHECK_CUDA(cudaGetLastError());
}
