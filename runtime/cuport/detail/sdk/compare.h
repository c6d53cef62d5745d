// SPDX-License-Identifier: MIT
// How the programs of NVIDIA's SDKs check their results.
#ifndef CUPORT_DETAIL_SDK_COMPARE_H
#define CUPORT_DETAIL_SDK_COMPARE_H

#include <math.h>

namespace cuport {
namespace sdk {

// Whether all the values are within epsilon, or with a threshold, all but less than that share.
template <class T>
bool mostly_within(const T *expected, const T *found, unsigned count, float epsilon,
                   float threshold) {
  unsigned wrong = 0;
  for (unsigned i = 0; i < count; i++)
    wrong += !(fabs(static_cast<double>(expected[i]) - static_cast<double>(found[i])) <= epsilon);
  return !wrong || wrong < static_cast<double>(count) * threshold;
}

// By the norm of the difference, relative to that of the expected values.
inline bool near_in_norm(const float *expected, const float *found, unsigned count, float epsilon) {
  double error = 0, size = 0;
  for (unsigned i = 0; i < count; i++) {
    double difference = static_cast<double>(expected[i]) - found[i];
    error += difference * difference;
    size += static_cast<double>(expected[i]) * expected[i];
  }
  return size > 0 && sqrt(error / size) < epsilon;
}

} // namespace sdk
} // namespace cuport

#endif
