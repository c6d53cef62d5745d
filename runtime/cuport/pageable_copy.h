// SPDX-License-Identifier: MIT
// Asynchronous 2D and 3D copies. CUDA has read a source in pageable memory by the time such a call
// returns, so programs free it or fill it again at once. HIP may read it later; these wait for
// that.
#ifndef CUPORT_PAGEABLE_COPY_H
#define CUPORT_PAGEABLE_COPY_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

// Ends a copy that has been queued. A captured one runs only with its graph, in CUDA too.
static inline hipError_t cuportAwaitPageable(hipError_t status, const void *source,
                                             hipStream_t stream) {
  hipPointerAttribute_t memory;
  hipStreamCaptureStatus capture;
  if (status != hipSuccess || !source) {
    return status;
  }
  status = hipPointerGetAttributes(&memory, source);
  if (status != hipSuccess || memory.type != hipMemoryTypeUnregistered) {
    return status;
  }
  status = hipStreamIsCapturing(stream, &capture);
  return status == hipSuccess && capture == hipStreamCaptureStatusNone
             ? hipStreamSynchronize(stream)
             : status;
}

static inline hipError_t cuportMemcpy2DAsync(void *to, size_t to_pitch, const void *from,
                                             size_t from_pitch, size_t width, size_t height,
                                             hipMemcpyKind kind,
                                             hipStream_t stream CUPORT_DEFAULT(nullptr)) {
  return cuportAwaitPageable(
      hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream), from, stream);
}

static inline hipError_t cuportMemcpy2DToArrayAsync(hipArray_t to, size_t column, size_t row,
                                                    const void *from, size_t from_pitch,
                                                    size_t width, size_t height, hipMemcpyKind kind,
                                                    hipStream_t stream CUPORT_DEFAULT(nullptr)) {
  return cuportAwaitPageable(
      hipMemcpy2DToArrayAsync(to, column, row, from, from_pitch, width, height, kind, stream), from,
      stream);
}

static inline hipError_t cuportMemcpy3DAsync(const hipMemcpy3DParms *copy,
                                             hipStream_t stream CUPORT_DEFAULT(nullptr)) {
  return cuportAwaitPageable(hipMemcpy3DAsync(copy, stream), copy ? copy->srcPtr.ptr : NULL,
                             stream);
}

static inline hipError_t cuportDrvMemcpy2DAsync(const hip_Memcpy2D *copy, hipStream_t stream) {
  const void *from = copy && copy->srcMemoryType == hipMemoryTypeHost ? copy->srcHost : NULL;
  return cuportAwaitPageable(hipMemcpyParam2DAsync(copy, stream), from, stream);
}

static inline hipError_t cuportDrvMemcpy3DAsync(const HIP_MEMCPY3D *copy, hipStream_t stream) {
  const void *from = copy && copy->srcMemoryType == hipMemoryTypeHost ? copy->srcHost : NULL;
  return cuportAwaitPageable(hipDrvMemcpy3DAsync(copy, stream), from, stream);
}

static inline hipError_t cuportDrvMemcpyHtoAAsync(hipArray_t to, size_t offset, const void *from,
                                                  size_t size, hipStream_t stream) {
  return cuportAwaitPageable(hipMemcpyHtoAAsync(to, offset, from, size, stream), from, stream);
}

#else

#define cuportMemcpy2DAsync cudaMemcpy2DAsync
#define cuportMemcpy2DToArrayAsync cudaMemcpy2DToArrayAsync
#define cuportMemcpy3DAsync cudaMemcpy3DAsync
#define cuportDrvMemcpy2DAsync cuMemcpy2DAsync
#define cuportDrvMemcpy3DAsync cuMemcpy3DAsync
#define cuportDrvMemcpyHtoAAsync cuMemcpyHtoAAsync

#endif

#endif
