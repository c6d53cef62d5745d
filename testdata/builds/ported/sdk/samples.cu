// Uses the samples' helpers, which the project does not carry. It returns 0 with no GPU.
#include <cuda_runtime.h>
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>

__global__ void shade(float4 *v) {
  float3 normal = normalize(make_float3(*v));
  *v = make_float4(clamp(cross(normal, make_float3(1.f)), 0.f, 1.f), length(*v));
}

void start(int count, const char **words) {
  findCudaDevice(count, words);
  checkCudaErrors(cudaFree(0));
  shade<<<1, 1>>>(nullptr);
  getLastCudaError("shade");
}
