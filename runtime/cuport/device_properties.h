// SPDX-License-Identifier: MIT
// Device properties that ROCm fills with something else. Each macro takes what the device reports.
#ifndef CUPORT_DEVICE_PROPERTIES_H
#define CUPORT_DEVICE_PROPERTIES_H

#include "detail/platform.h"

#ifdef CUPORT_AMD
// ROCm reports how many blocks of the largest size fit, which is 2. A compute unit holds 16 blocks
// of several wavefronts, and more of one.
#define cuportMaxBlocksPerMultiprocessor(reported) cuportAtLeast(reported, 16)
static inline int cuportAtLeast(int reported, int least) {
  return reported > least ? reported : least;
}

// ROCm reports whether the host can touch managed memory in place. Addresses are always unified.
#define cuportUnifiedAddressing(reported) ((void)(reported), 1)
#else
#define cuportMaxBlocksPerMultiprocessor(reported) (reported)
#define cuportUnifiedAddressing(reported) (reported)
#endif

#endif
