// SPDX-License-Identifier: MIT
// libhipcxx is AMD's port of libcu++. Where it is installed, it supplies cuda::std, and the runtime
// adds only what it lacks: two definitions of cuda::std cannot share a file.
#ifndef CUPORT_LIBHIPCXX_H
#define CUPORT_LIBHIPCXX_H

#include "platform.h"

#if defined(__cplusplus) && defined(CUPORT_AMD) && !defined(CUPORT_NO_LIBHIPCXX)
#if __has_include(<hip/std/version>)
#define CUPORT_LIBHIPCXX 1
#endif
#endif

#if defined(CUPORT_LIBHIPCXX) || (defined(__cplusplus) && defined(CUPORT_NVIDIA))
#define CUPORT_HAS_CUDA_STD 1
#endif

#endif
