// SPDX-License-Identifier: MIT
// What the adapters of the host API share: which API lies below them. Wherever HIP's is there, also
// on its NVIDIA platform, they call HIP, so that they return its error type. Otherwise each
// adapter is a macro for CUDA's own name.
#ifndef CUPORT_HOST_H
#define CUPORT_HOST_H

#include "platform.h"

#if defined(CUPORT_AMD) || defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_runtime_api.h>
#include <string.h>
#define CUPORT_HIP_API 1
#define CUPORT_HIP_OR_CUDA(hip, cuda) hip
#else
#ifdef CUPORT_NVIDIA
#include <cuda_runtime.h>
#endif
#define CUPORT_HIP_OR_CUDA(hip, cuda) cuda
#endif

// A variable that all files of a program share, in C and C++ alike, with nothing to link.
#define CUPORT_ONE_COPY __attribute__((weak, visibility("default")))

#ifdef __cplusplus
#define CUPORT_DEFAULT(value) = value
#else
#define CUPORT_DEFAULT(value)
#endif

#endif
