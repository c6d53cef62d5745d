// SPDX-License-Identifier: MIT
// cuFFT's version queries. They answer as CUFFT_VERSION does, since hipFFT counts its own releases.
#ifndef CUPORT_FFT_H
#define CUPORT_FFT_H

#include "library.h"

#ifdef CUPORT_HIP_LIBRARIES
#if __has_include(<hipfft/hipfft.h>)
#include <hipfft/hipfft.h>

static inline hipfftResult cuportfftGetVersion(int *version) {
  if (!version)
    return HIPFFT_INVALID_VALUE;
  *version = CUPORT_FFT_VERSION;
  return HIPFFT_SUCCESS;
}

static inline hipfftResult cuportfftGetProperty(hipLibraryPropertyType part, int *value) {
  const int parts[] = {CUPORT_FFT_VER_MAJOR, CUPORT_FFT_VER_MINOR, CUPORT_FFT_VER_PATCH};
  if (!value || (unsigned)part >= sizeof parts / sizeof *parts)
    return HIPFFT_INVALID_VALUE;
  *value = parts[part];
  return HIPFFT_SUCCESS;
}
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportfftGetVersion cufftGetVersion
#define cuportfftGetProperty cufftGetProperty
#endif

#endif
