// SPDX-License-Identifier: MIT
// OpenGL interop. CUDA's header includes the runtime's and OpenGL's, and programs rely on that.
// HIP's includes neither, and does not compile before the runtime's.
#ifndef CUPORT_GL_INTEROP_H
#define CUPORT_GL_INTEROP_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API
#include <GL/gl.h>
#include <hip/hip_gl_interop.h>

// The flags only promise that less will be read or written, so doing without them is safe.
static inline hipError_t cuportGraphicsResourceSetMapFlags(hipGraphicsResource_t resource,
                                                           unsigned flags) {
  if (!resource) {
    return hipErrorInvalidHandle;
  }
  return flags <= hipGraphicsRegisterFlagsWriteDiscard ? hipSuccess : hipErrorInvalidValue;
}
#else
#ifdef CUPORT_NVIDIA
#include <cuda.h>
#include <cudaGL.h>
#include <cuda_gl_interop.h>
#endif
#define cuportGraphicsResourceSetMapFlags cudaGraphicsResourceSetMapFlags
#endif

#endif
