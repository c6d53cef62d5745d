// SPDX-License-Identifier: MIT
// CUDA's texture and surface objects are both unsigned long long, so programs keep one in a
// variable of the other's type. In HIP they are two kinds of pointer. These overloads make and
// destroy an object through the other kind. Each is a template, so a plain 0 still goes to HIP's.
#ifndef CUPORT_HANDLES_H
#define CUPORT_HANDLES_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(__cplusplus)
#include <hip/hip_runtime_api.h>

extern "C++" {

template <void * = nullptr>
hipError_t hipCreateTextureObject(hipSurfaceObject_t *object, const hipResourceDesc *resource,
                                  const hipTextureDesc *sampling, const hipResourceViewDesc *view) {
  hipTextureObject_t made = nullptr;
  const hipError_t status = hipCreateTextureObject(&made, resource, sampling, view);
  *object = reinterpret_cast<hipSurfaceObject_t>(made);
  return status;
}

template <void * = nullptr>
hipError_t hipCreateSurfaceObject(hipTextureObject_t *object, const hipResourceDesc *resource) {
  hipSurfaceObject_t made = nullptr;
  const hipError_t status = hipCreateSurfaceObject(&made, resource);
  *object = reinterpret_cast<hipTextureObject_t>(made);
  return status;
}

template <void * = nullptr> hipError_t hipDestroyTextureObject(hipSurfaceObject_t object) {
  return hipDestroyTextureObject(reinterpret_cast<hipTextureObject_t>(object));
}

template <void * = nullptr> hipError_t hipDestroySurfaceObject(hipTextureObject_t object) {
  return hipDestroySurfaceObject(reinterpret_cast<hipSurfaceObject_t>(object));
}
}
#endif

#endif
