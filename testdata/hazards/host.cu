// A line that ends in a rule's name gets that finding, and no other line gets any.
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_radix_sort.cuh>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cufft.h>
__global__ void fill(float *data) {}

void launches(size_t n) {
  const size_t bytes = 1ull << 33;
  dim3 many(bytes / 256), rows(1024, 65535);
  fill<<<many, 256>>>(nullptr); // grid-size
  fill<<<rows, 1024>>>(nullptr);
  fill<<<(bytes + 511) / 512, dim3(512)>>>(nullptr); // grid-size
  fill<<<n, 1024>>>(nullptr);
}

struct Limits { int maxTexture2DLinear; };
int limits(cudaDeviceProp gpu, Limits own, int blocks) {
  printf("%d %d\n", gpu.maxGridSize[0], gpu.maxTexture2DLinear[0]);
  if (blocks > gpu.maxGridSize[0]) return own.maxTexture2DLinear + gpu.maxGridSize[1];
  blocks = gpu.maxGridSize[0]; // grid-size
  return blocks / gpu.maxTexture2DLinear[0]; // device-property
}

void opt_in() {
  int most;
  cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, most - 1024);
}
void named_opt_in(int optin) {
  cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, optin); // shared-memory-size
}

void release(void *p) { cudaFree(p); }
void indirect(cudaStream_t, cudaError_t, void *p) { release(p); }
void report(cudaStream_t, cudaError_t status, void *) { puts(cudaGetErrorString(status)); }
void callbacks(cudaStream_t stream, void *p) {
  cudaStreamAddCallback(stream, &indirect, p, 0); // callback-calls-runtime
  cudaStreamAddCallback(stream, report, p, 0);
  cudaLaunchHostFunc(stream, free, p);
}

void registered(float *used, float *copied, float *device) {
  cudaHostRegister((void *)used, 64, 0); // registered-pointer
  cudaHostRegister(copied, 64, 0);
  cudaMemcpy(device, copied, 64, cudaMemcpyDefault);
  fill<<<1, 1>>>(used + 4);
}

void passed_on(float *whole) {
  cudaHostRegister(whole, 64, 0); // registered-pointer
  float *part = whole + 4;
  void *arguments[] = {&part};
  cudaLaunchKernel((void *)fill, 1, 1, arguments, 0, 0);
}

void textures(cudaResourceDesc &where, cudaTextureDesc &how, float *data, size_t width) {
  size_t pitch;
  cudaMallocPitch(&data, &pitch, width, 4);
  where.res.pitch2D.pitchInBytes = pitch;
  where.res.pitch2D.pitchInBytes = 64 * sizeof(float);
  where.res.pitch2D.pitchInBytes = 96; // texture-setting
  how.addressMode[0] = how.addressMode[1] = cudaAddressModeClamp;
  how.addressMode[2] = cudaAddressModeBorder; // texture-setting
  how.maxAnisotropy = 0;
  how.mipmapLevelBias = 0.0f;
  how.mipmapLevelBias = 0.5f; // texture-setting
  how.readMode = cudaReadModeNormalizedFloat;
  how.filterMode = cudaFilterModeLinear;
}

void transforms(cufftHandle plan, float *kept, cufftComplex *spectrum) {
  float *spent, *refilled;
  cufftPlan1d(&plan, 64, CUFFT_R2C, 1);
  cudaMalloc(&spent, 256), cudaMalloc(&refilled, 256);
  cufftExecR2C(plan, (cufftReal *)spectrum, spectrum);
  cufftExecR2C(plan, spent, spectrum);
  cudaFree(spent);
  cufftExecR2C(plan, refilled, spectrum);
  cufftExecC2R(plan, spectrum, refilled);
  cufftExecR2C(plan, kept, spectrum); // fft-input
}

void next_stage() { cudaDeviceReset(); } // fft-after-reset
void give_up() { cudaDeviceReset(); exit(1); }

void products(cublasHandle_t blas, void *stored, cublasLtMatmulDesc_t *how) {
  cublasLtHandle_t own = (cublasLtHandle_t)stored;
  cublasLtCreate(&own);
  own = reinterpret_cast<cublasLtHandle_t>(blas); // lt-handle
  const auto compute = CUBLAS_COMPUTE_16F;
  cublasLtMatmulDescCreate(how, compute, CUDA_R_16F); // gemm-types
  cublasLtMatmulDescCreate(how, CUBLAS_COMPUTE_32F, CUDA_R_32F);
}

void sorts(size_t bytes, unsigned *in, unsigned *out, cub::DoubleBuffer<unsigned> both) {
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, 100, 0, 32);
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, 100, 8, 24);
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, both, 100, 0, 32);
  cub::DeviceRadixSort::SortKeys(nullptr, bytes, both, 100, 16); // radix-sort
  cub::DeviceRadixSort::SortPairs(nullptr, bytes, in, out, in, out, 100, 8, 8 * sizeof(unsigned)); // radix-sort
}

int main() {
  next_stage();
  cudaDeviceReset();
  printf("%d\n", abs(-1));
}
