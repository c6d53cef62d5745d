// SPDX-License-Identifier: MIT
// Texture references, as CUDA had them up to release 11.
#ifndef CUPORT_TEXTURE_REFERENCE_H
#define CUPORT_TEXTURE_REFERENCE_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// For the driver's calls HIP takes the runtime's enumerations, which have the same values.
static inline hipError_t cuportDrvTexRefSetAddressMode(textureReference *reference, int axis,
                                                       HIPaddress_mode mode) {
  return hipTexRefSetAddressMode(reference, axis, (enum hipTextureAddressMode)mode);
}

static inline hipError_t cuportDrvTexRefSetFilterMode(textureReference *reference,
                                                      HIPfilter_mode mode) {
  return hipTexRefSetFilterMode(reference, (enum hipTextureFilterMode)mode);
}

static inline hipError_t cuportDrvTexRefSetMipmapFilterMode(textureReference *reference,
                                                            HIPfilter_mode mode) {
  return hipTexRefSetMipmapFilterMode(reference, (enum hipTextureFilterMode)mode);
}

// A reference is a plain structure, and holds its modes.
#define CUPORT_READ_MODE(Mode, member)                                                             \
  if (!mode || !reference) {                                                                       \
    return hipErrorInvalidValue;                                                                   \
  }                                                                                                \
  *mode = (Mode)reference->member;                                                                 \
  return hipSuccess

static inline hipError_t
cuportDrvTexRefGetAddressMode(HIPaddress_mode *mode, const textureReference *reference, int axis) {
  if (axis < 0 || axis > 2) {
    return hipErrorInvalidValue;
  }
  CUPORT_READ_MODE(HIPaddress_mode, addressMode[axis]);
}

static inline hipError_t cuportDrvTexRefGetFilterMode(HIPfilter_mode *mode,
                                                      const textureReference *reference) {
  CUPORT_READ_MODE(HIPfilter_mode, filterMode);
}

static inline hipError_t cuportDrvTexRefGetMipmapFilterMode(HIPfilter_mode *mode,
                                                            const textureReference *reference) {
  CUPORT_READ_MODE(HIPfilter_mode, mipmapFilterMode);
}

#undef CUPORT_READ_MODE

// With no size, which is UINT_MAX, CUDA binds as much as it can. HIP takes that number at its word
// and refuses, so this binds the rest of the allocation.
static inline hipError_t cuportBindTexture(size_t *offset, const textureReference *reference,
                                           const void *memory, const hipChannelFormatDesc *format,
                                           size_t size CUPORT_DEFAULT(~0U)) {
  if (size == ~0U) {
    hipDeviceptr_t base = NULL;
    hipError_t status = hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)memory);
    if (status != hipSuccess) {
      return status;
    }
    size -= (size_t)((const char *)memory - (const char *)base);
  }
  return hipBindTexture(offset, reference, memory, format, size);
}

static inline hipError_t cuportGetTextureAlignmentOffset(size_t *offset,
                                                         const textureReference *reference) {
  return hipGetTextureAlignmentOffset(offset, reference);
}

#ifdef __cplusplus
extern "C++" {

static inline hipError_t cuportBindTexture(size_t *offset, const textureReference &reference,
                                           const void *memory, const hipChannelFormatDesc &format,
                                           size_t size = ~0U) {
  return cuportBindTexture(offset, &reference, memory, &format, size);
}

static inline hipError_t cuportBindTexture(size_t *offset, const textureReference &reference,
                                           const void *memory, size_t size = ~0U) {
  return cuportBindTexture(offset, &reference, memory, &reference.channelDesc, size);
}

static inline hipError_t cuportGetTextureAlignmentOffset(size_t *offset,
                                                         const textureReference &reference) {
  return hipGetTextureAlignmentOffset(offset, &reference);
}
}
#endif

#pragma GCC diagnostic pop
#else

#define cuportBindTexture cudaBindTexture
#define cuportGetTextureAlignmentOffset cudaGetTextureAlignmentOffset
#define cuportDrvTexRefSetAddressMode cuTexRefSetAddressMode
#define cuportDrvTexRefSetFilterMode cuTexRefSetFilterMode
#define cuportDrvTexRefSetMipmapFilterMode cuTexRefSetMipmapFilterMode
#define cuportDrvTexRefGetAddressMode cuTexRefGetAddressMode
#define cuportDrvTexRefGetFilterMode cuTexRefGetFilterMode
#define cuportDrvTexRefGetMipmapFilterMode cuTexRefGetMipmapFilterMode

#endif

#endif
