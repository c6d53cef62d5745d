// SPDX-License-Identifier: MIT
// __align__ for files that a host compiler reads. CUDA's headers define it for every compiler, and
// HIP's only for its own.
#ifndef CUPORT_ALIGN_H
#define CUPORT_ALIGN_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
#include <hip/hip_runtime.h>
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
#endif

#endif
