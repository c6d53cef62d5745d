// SPDX-License-Identifier: MIT
// How wide a warp is. Ported code sees 32 lanes on every GPU, and its host side must hear the same
// number, so the queries here answer 32 where HIP's answer 64. The native forms give the
// hardware's own width. This part also works from C.
#ifndef CUPORT_WARP_SIZE_H
#define CUPORT_WARP_SIZE_H

#include "device_properties.h"

#define CUPORT_LOG_WARP_THREADS 5
#define CUPORT_WARP_THREADS (1 << CUPORT_LOG_WARP_THREADS)

// The width of the GPU being compiled for: 64 up to gfx9, and 32 from gfx10. It means nothing in
// host code, which may drive GPUs of both widths.
#if defined(CUPORT_AMD) &&                                                                         \
    (defined(__GFX8__) || defined(__GFX9__) || !defined(__HIP_DEVICE_COMPILE__))
#define CUPORT_NATIVE_LOG_WARP_THREADS 6
#else
#define CUPORT_NATIVE_LOG_WARP_THREADS 5
#endif
#define CUPORT_NATIVE_WARP_THREADS (1 << CUPORT_NATIVE_LOG_WARP_THREADS)

#ifdef CUPORT_AMD
#include <hip/hip_runtime_api.h>

// The warp size that ported kernels see, given the one that the device reports.
#define cuportWarpSize(reported) ((int)((reported) > 0) * CUPORT_WARP_THREADS)

static inline hipError_t cuportDeviceGetAttribute(int *answer, hipDeviceAttribute_t attribute,
                                                  int device) {
  hipError_t status = hipDeviceGetAttribute(answer, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize)
    *answer = CUPORT_WARP_THREADS;
  if (status == hipSuccess && attribute == hipDeviceAttributeMaxBlocksPerMultiProcessor)
    *answer = cuportMaxBlocksPerMultiprocessor(*answer);
  return status;
}
#define cuportCuDeviceGetAttribute cuportDeviceGetAttribute

// The hardware's warp size, or 0 if the device cannot be asked.
static inline int cuportNativeWarpSize(int device) {
  int lanes = 0;
  hipError_t status = hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, device);
  return status == hipSuccess ? lanes : 0;
}

#else

#define cuportWarpSize(reported) (reported)
#define cuportNativeWarpSize(device) ((void)(device), CUPORT_WARP_THREADS)
#ifdef __HIP_PLATFORM_NVIDIA__
#define cuportDeviceGetAttribute hipDeviceGetAttribute
#define cuportCuDeviceGetAttribute hipDeviceGetAttribute
#else
#define cuportDeviceGetAttribute cudaDeviceGetAttribute
#define cuportCuDeviceGetAttribute cuDeviceGetAttribute
#endif

#endif
#endif
