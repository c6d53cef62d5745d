// SPDX-License-Identifier: MIT
// Stands in for the samples' header of that name, less its image files. A copy on the include path
// wins.
#ifndef CUPORT_SDK_HELPER_FUNCTIONS_H
#define CUPORT_SDK_HELPER_FUNCTIONS_H

#if __has_include(<helper_functions.h>) && !defined(CUPORT_SDK_IS_ABSENT)
#include <helper_functions.h>
#else

#include "../detail/sdk/compare.h"
#include "helper_string.h"
#include "helper_timer.h"

// Programs lean on these being included.
#include <algorithm>
#include <assert.h>
#include <fstream>
#include <iostream>
#include <vector>

template <class T, class S>
bool compareData(const T *expected, const T *found, unsigned count, S epsilon, float threshold) {
  return cuport::sdk::mostly_within(expected, found, count, static_cast<float>(epsilon), threshold);
}

inline bool sdkCompareL2fe(const float *expected, const float *found, unsigned count,
                           float epsilon) {
  return cuport::sdk::near_in_norm(expected, found, count, epsilon);
}

#endif
#endif
