// SPDX-License-Identifier: MIT
// HIP's runtime leaves macros with everyday names behind. This takes them back, for programs that
// use the names themselves.
#ifndef CUPORT_FREE_NAMES_H
#define CUPORT_FREE_NAMES_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#include <hip/hip_runtime.h>

#undef MASK1
#undef MASK2
#undef HW_ID
#undef GETREG_IMMED
#undef GENERIC_GRID_LAUNCH
#undef USE_PEER_NON_UNIFIED
#endif

#endif
