// SPDX-License-Identifier: MIT
// What `--mend` writes where two types are one in CUDA. For NVIDIA, each gives back its argument.
#ifndef CUPORT_MENDED_TYPES_H
#define CUPORT_MENDED_TYPES_H

#include "detail/platform.h"

#ifdef __cplusplus
#ifdef CUPORT_AMD
#include <hip/hip_runtime_api.h>
#endif

extern "C++" {
namespace cuport {

template <class T> CUPORT_HOST_DEVICE T &&signed_member(T &&member) {
  return static_cast<T &&>(member);
}

#ifdef CUPORT_AMD
CUPORT_HOST_DEVICE signed char &signed_member(char &member) {
  return reinterpret_cast<signed char &>(member);
}
CUPORT_HOST_DEVICE const signed char &signed_member(const char &member) {
  return reinterpret_cast<const signed char &>(member);
}
CUPORT_HOST_DEVICE signed char signed_member(char &&member) { return member; }

CUPORT_HOST_DEVICE hipSurfaceObject_t other_handle(hipTextureObject_t texture) {
  return reinterpret_cast<hipSurfaceObject_t>(texture);
}
CUPORT_HOST_DEVICE hipTextureObject_t other_handle(hipSurfaceObject_t surface) {
  return reinterpret_cast<hipTextureObject_t>(surface);
}
#else
CUPORT_HOST_DEVICE unsigned long long other_handle(unsigned long long handle) { return handle; }
#endif

} // namespace cuport
}
#endif

#endif
