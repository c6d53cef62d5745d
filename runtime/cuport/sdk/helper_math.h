// SPDX-License-Identifier: MIT
// Stands in for the vector functions of CUDA's samples. HIP's vectors have the operators already.
// A copy on the include path wins.
#ifndef CUPORT_SDK_HELPER_MATH_H
#define CUPORT_SDK_HELPER_MATH_H

#if __has_include(<helper_math.h>) && !defined(CUPORT_SDK_IS_ABSENT)
#include <helper_math.h>
#else
#include "cutil_math.h"
#endif

#endif
