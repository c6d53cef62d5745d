// SPDX-License-Identifier: MIT
// The toolkit and GPU that ported conditionals see: CUDA 13.0 on compute capability 9.0, so that
// they pick the branches that a current CUDA build picks.
// CUDA's own macros are never defined, since ROCm's libraries would take them for NVIDIA.
#ifndef CUPORT_VERSION_H
#define CUPORT_VERSION_H

#include "detail/platform.h"

#ifdef CUPORT_AMD

#define CUPORT_CUDART_VERSION 13000
#define CUPORT_CUDA_VERSION CUPORT_CUDART_VERSION
#ifdef __HIP__
#define CUPORT_CUDA_ARCH_LIST 900
#define CUPORT_CUDACC_VER_MAJOR (CUPORT_CUDART_VERSION / 1000)
#define CUPORT_CUDACC_VER_MINOR (CUPORT_CUDART_VERSION % 1000 / 10)
#define CUPORT_CUDACC_VER_BUILD 0
#define CUPORT_CUDACC_VER (CUPORT_CUDACC_VER_MAJOR * 10000 + CUPORT_CUDACC_VER_MINOR * 100)
#endif

#else

// Without a toolkit these are undefined names, which a conditional reads as 0.
#define CUPORT_CUDA_ARCH __CUDA_ARCH__
#define CUPORT_CUDA_ARCH_LIST __CUDA_ARCH_LIST__
#define CUPORT_CUDART_VERSION CUDART_VERSION
#define CUPORT_CUDA_VERSION CUDA_VERSION
#define CUPORT_CUDACC_VER_MAJOR __CUDACC_VER_MAJOR__
#define CUPORT_CUDACC_VER_MINOR __CUDACC_VER_MINOR__
#define CUPORT_CUDACC_VER_BUILD __CUDACC_VER_BUILD__
#define CUPORT_CUDACC_VER (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)

#endif

#endif

// A file whose code for newer GPUs cannot be ported sets an older one. It may do so after another
// file has included this one, so this part is outside the guard.
#if defined(CUPORT_AMD) && defined(__HIP_DEVICE_COMPILE__)
#undef CUPORT_CUDA_ARCH
#ifdef CUPORT_PRESENTED_ARCH
#define CUPORT_CUDA_ARCH CUPORT_PRESENTED_ARCH
#else
#define CUPORT_CUDA_ARCH 900
#endif
#endif
