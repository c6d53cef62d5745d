// What builds and means something else, each beside a form that is safe.
#include <cstdio>
#include <cublas_v2.h>

#define CHECK_LAUNCH() report(cudaGetLastError())
#define SYNC_AND_CHECK() (cudaDeviceSynchronize(), report(cudaGetLastError()))
constexpr int tile = 96;
typedef double4 Position;

struct Body {
  int id;
  Position position;
};
struct Pair {
  double4 first, second;
};
struct Version {
  int major;
};

void report(cudaError_t status);
__global__ void kernel() {}
template <class Unused> __global__ void tiles() {
  __shared__ float left[tile][tile], right[tile][tile];
}

void structures(void *memory) {
  cudaMemsetParams by_position = {memory, 0, 0, 4, 16, 1};
  cudaMemsetParams cleared = {0}, empty{}, copy{cleared};
}

int constants(cublasOperation_t operation, cublasStatus_t status, int stored) {
  const char *letters = "NTC";
  if (operation == 1 || status == 7)
    return letters[CUBLAS_OP_T] + (int)CUBLAS_OP_C;
  operation = (cublasOperation_t)stored;
  if (status != 0 && operation == CUBLAS_OP_N)
    printf("%d\n", (int)status);
  return 0;
}

int capability(const cudaDeviceProp &device, Version own) {
  printf("%d\n", device.major);
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  if (major < 6 || device.major * 10 + device.minor < 35 || own.major > 7)
    return 0;
  return device.major >= 8;
}

void errors(bool wait) {
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
  CHECK_LAUNCH();
  kernel<<<1, 1>>>();
  SYNC_AND_CHECK();
  if (wait)
    kernel<<<1, 1>>>();
  else
    kernel<<<2, 1>>>();
  CHECK_LAUNCH();
  cudaDeviceSynchronize();
  CHECK_LAUNCH();
}

void shared_memory(int bytes, const cudaDeviceProp &device) {
  const size_t large = 96 << 10;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, large);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  kernel<<<1, 1, max(tile * tile * sizeof(double), 1ul)>>>();
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       device.sharedMemPerBlockOptin);
  kernel<<<1, 1, max(tile, 64 * 1024)>>>();
}
