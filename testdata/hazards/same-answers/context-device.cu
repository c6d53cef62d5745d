// Expected: the allocation is on device 1, and the flags are set.
#include <cuda.h>
CUdeviceptr on_second_gpu() {
  CUdevice gpu;
  CUcontext context;
  CUdeviceptr memory = 0;
  cuInit(0);
  cuDeviceGet(&gpu, 1);
  if (cuDevicePrimaryCtxSetFlags(gpu, CU_CTX_SCHED_BLOCKING_SYNC) != CUDA_SUCCESS) return 0;
  cuCtxCreate(&context, nullptr, 0, gpu);
  cuMemAlloc(&memory, 1024);
  return memory;
}
