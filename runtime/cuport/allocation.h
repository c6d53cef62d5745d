// SPDX-License-Identifier: MIT
// Allocation calls that HIP spells as CUDA does, and answers otherwise at the edges.
#ifndef CUPORT_ALLOCATION_H
#define CUPORT_ALLOCATION_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

// Before ROCm 7, HIP refuses a null pointer here and in the next.
static inline hipError_t cuportFreeAsync(void *memory, hipStream_t stream) {
  return memory ? hipFreeAsync(memory, stream) : hipSuccess;
}

static inline hipError_t cuportPointerGetAttributes(hipPointerAttribute_t *attributes,
                                                    const void *pointer) {
  const char unregistered = 0;
  return hipPointerGetAttributes(attributes, pointer ? pointer : &unregistered);
}

// Every release refuses a null array.
static inline hipError_t cuportFreeArray(hipArray_t array) {
  return array ? hipFreeArray(array) : hipSuccess;
}

// CUDA's pinned memory is always coherent: a running kernel and the host see each other's writes.
// HIP's is not where it is asked to be portable or write-combined, and not mapped.
static inline hipError_t cuportHostAlloc(void **memory, size_t size, unsigned flags) {
  return hipHostMalloc(memory, size, flags | hipHostMallocCoherent);
}

#ifdef __cplusplus
extern "C++" template <class Element>
hipError_t cuportHostAlloc(Element **memory, size_t size, unsigned flags) {
  return cuportHostAlloc((void **)memory, size, flags);
}
#endif

#define cuportDrvMemFreeAsync cuportFreeAsync
#define cuportDrvMemHostAlloc cuportHostAlloc

#else

#define cuportFreeArray cudaFreeArray
#define cuportFreeAsync cudaFreeAsync
#define cuportPointerGetAttributes cudaPointerGetAttributes
#define cuportHostAlloc cudaHostAlloc
#define cuportDrvMemFreeAsync cuMemFreeAsync
#define cuportDrvMemHostAlloc cuMemHostAlloc

#endif

#endif
