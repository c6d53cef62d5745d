// OpenGL interop. CUDA's header includes the runtime's and OpenGL's, and programs rely on that.
// HIP's includes neither, and does not compile before the runtime's.
#ifndef CUPORT_GL_INTEROP_H
#define CUPORT_GL_INTEROP_H

#include "host.h"

#ifdef CUPORT_HIP_API
#include <GL/gl.h>
#include <hip/hip_gl_interop.h>
#elif defined(CUPORT_NVIDIA)
#include <cuda.h>
#include <cudaGL.h>
#include <cuda_gl_interop.h>
#endif

#endif
