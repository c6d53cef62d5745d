// SPDX-License-Identifier: MIT
// The type in which a device address is added to. CUDA's CUdeviceptr is an integer; HIP's twin is
// a `void *`, which has no arithmetic, and which a `char *` converts back to.
#ifndef CUPORT_BYTES_H
#define CUPORT_BYTES_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#define cuportBytes char *
#else
#define cuportBytes unsigned long long
#endif

#endif
