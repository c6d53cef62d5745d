#ifndef SOLVER_CUDA_BACKEND_H
#define SOLVER_CUDA_BACKEND_H

#include <cuda_runtime.h>
#include <solver/Vector.h>

#define CHECK_CUDA(call) ((call) == cudaSuccess)

struct CudaBackend {
  cudaStream_t stream;
  bool scale(Vector vector, double factor);
};

#endif // SOLVER_CUDA_BACKEND_H
