// SPDX-License-Identifier: MIT
// Calls of the runtime API whose HIP twin takes other arguments: CUDA's default arguments and typed
// pointers, and the memory locations of CUDA 13. Each adapter takes what CUDA's function takes.
#ifndef CUPORT_API_H
#define CUPORT_API_H

#include "detail/host_api.h"

#define cuportSharedmemCarveoutDefault CUPORT_HIP_OR_CUDA((-1), cudaSharedmemCarveoutDefault)
#define cuportSharedmemCarveoutMaxL1 CUPORT_HIP_OR_CUDA(0, cudaSharedmemCarveoutMaxL1)
#define cuportSharedmemCarveoutMaxShared CUPORT_HIP_OR_CUDA(100, cudaSharedmemCarveoutMaxShared)
#define cuportMemLocationTypeHost                                                                  \
  CUPORT_HIP_OR_CUDA(((hipMemLocationType)2), cudaMemLocationTypeHost)

#ifdef CUPORT_HIP_API

static inline hipError_t cuportMallocHost(void **pointer, size_t size) {
  return hipHostMalloc(pointer, size, hipHostMallocDefault);
}

static inline hipError_t cuportHostGetDevicePointer(void **device, void *host, unsigned flags) {
  return hipHostGetDevicePointer(device, host, flags);
}

// The type is read as an int, since ROCm 6.4's enumeration stops short of the host.
static inline int cuportDeviceOfLocation(hipMemLocation location) {
  int type;
  memcpy(&type, &location.type, sizeof type);
  if (type == (int)hipMemLocationTypeDevice) {
    return location.id;
  }
  return type == (int)hipMemLocationTypeInvalid ? hipInvalidDeviceId : hipCpuDeviceId;
}

static inline hipError_t cuportMemAdvise_v2(const void *pointer, size_t size,
                                            hipMemoryAdvise advice, hipMemLocation location) {
  // CUDA ignores the location of these, so callers leave it blank, and HIP would refuse that.
  int ignored = advice == hipMemAdviseSetReadMostly || advice == hipMemAdviseUnsetReadMostly ||
                advice == hipMemAdviseUnsetPreferredLocation;
  return hipMemAdvise(pointer, size, advice, ignored ? 0 : cuportDeviceOfLocation(location));
}

static inline hipError_t cuportMemPrefetchAsync_v2(const void *pointer, size_t size,
                                                   hipMemLocation location, unsigned flags,
                                                   hipStream_t stream CUPORT_DEFAULT(nullptr)) {
  if (flags != 0) {
    return hipErrorInvalidValue;
  }
  return hipMemPrefetchAsync(pointer, size, cuportDeviceOfLocation(location), stream);
}

#ifdef __cplusplus
extern "C++" {

template <class Element>
hipError_t cuportMallocHost(Element **pointer, size_t size, unsigned flags = hipHostMallocDefault) {
  return hipHostMalloc((void **)pointer, size, flags);
}

template <class Element>
hipError_t cuportHostGetDevicePointer(Element **device, void *host, unsigned flags) {
  return hipHostGetDevicePointer((void **)device, host, flags);
}

static inline hipError_t cuportMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice,
                                         int device) {
  return hipMemAdvise(pointer, size, advice, device);
}

static inline hipError_t cuportMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice,
                                         hipMemLocation location) {
  return cuportMemAdvise_v2(pointer, size, advice, location);
}

static inline hipError_t cuportMemPrefetchAsync(const void *pointer, size_t size, int device,
                                                hipStream_t stream = nullptr) {
  return hipMemPrefetchAsync(pointer, size, device, stream);
}

static inline hipError_t cuportMemPrefetchAsync(const void *pointer, size_t size,
                                                hipMemLocation location, unsigned flags,
                                                hipStream_t stream = nullptr) {
  return cuportMemPrefetchAsync_v2(pointer, size, location, flags, stream);
}

static inline hipError_t cuportMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format,
                                             hipExtent extent) {
  return hipMalloc3DArray(array, format, extent, hipArrayDefault);
}

static inline hipError_t cuportMemcpy2DArrayToArray(hipArray_t to, size_t to_column, size_t to_row,
                                                    hipArray_const_t from, size_t from_column,
                                                    size_t from_row, size_t width, size_t height) {
  return hipMemcpy2DArrayToArray(to, to_column, to_row, from, from_column, from_row, width, height,
                                 hipMemcpyDeviceToDevice);
}

template <class Symbol>
hipError_t cuportMemcpyToSymbolAsync(const Symbol &symbol, const void *from, size_t size,
                                     size_t offset = 0) {
  return hipMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, hipMemcpyHostToDevice,
                                nullptr);
}

template <class Symbol>
hipError_t cuportMemcpyFromSymbolAsync(void *to, const Symbol &symbol, size_t size,
                                       size_t offset = 0) {
  return hipMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, hipMemcpyDeviceToHost,
                                  nullptr);
}

static inline hipError_t cuportLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block,
                                                       void **arguments, size_t shared_bytes = 0) {
  return hipLaunchCooperativeKernel(kernel, grid, block, arguments, (unsigned)shared_bytes,
                                    nullptr);
}

static inline hipError_t
cuportSignalExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                    const hipExternalSemaphoreSignalParams *values,
                                    unsigned count) {
  return hipSignalExternalSemaphoresAsync(semaphores, values, count, nullptr);
}

static inline hipError_t
cuportWaitExternalSemaphoresAsync(const hipExternalSemaphore_t *semaphores,
                                  const hipExternalSemaphoreWaitParams *values, unsigned count) {
  return hipWaitExternalSemaphoresAsync(semaphores, values, count, nullptr);
}
}
#else

#define cuportMemAdvise(pointer, size, advice, ...)                                                \
  _Generic((__VA_ARGS__), hipMemLocation: cuportMemAdvise_v2, default: hipMemAdvise)(              \
      pointer, size, advice, __VA_ARGS__)
#define cuportMemPrefetchAsync(pointer, size, where, ...)                                          \
  _Generic((where), hipMemLocation: cuportMemPrefetchAsync_v2, default: hipMemPrefetchAsync)(      \
      pointer, size, where, __VA_ARGS__)

#endif
#else

#define cuportMallocHost cudaMallocHost
#define cuportHostGetDevicePointer cudaHostGetDevicePointer
#define cuportMemAdvise cudaMemAdvise
#define cuportMemAdvise_v2 cudaMemAdvise_v2
#define cuportMemPrefetchAsync cudaMemPrefetchAsync
#define cuportMemPrefetchAsync_v2 cudaMemPrefetchAsync_v2
#define cuportMalloc3DArray cudaMalloc3DArray
#define cuportMemcpy2DArrayToArray cudaMemcpy2DArrayToArray
#define cuportMemcpyToSymbolAsync cudaMemcpyToSymbolAsync
#define cuportMemcpyFromSymbolAsync cudaMemcpyFromSymbolAsync
#define cuportLaunchCooperativeKernel cudaLaunchCooperativeKernel
#define cuportSignalExternalSemaphoresAsync cudaSignalExternalSemaphoresAsync
#define cuportWaitExternalSemaphoresAsync cudaWaitExternalSemaphoresAsync

#endif
#endif
