// SPDX-License-Identifier: MIT
// Error checks and the choice of a GPU, for the stand-ins of NVIDIA's SDKs.
#ifndef CUPORT_DETAIL_SDK_DEVICES_H
#define CUPORT_DETAIL_SDK_DEVICES_H

#include "arguments.h"

#include <hip/hip_runtime.h>

namespace cuport {
namespace sdk {

inline const char *status_name(hipError_t status) { return hipGetErrorName(status); }
template <class Status> const char *status_name(Status) { return "error"; }

// Every library's status is 0 for success.
template <class Status> bool tell(Status status, const char *what, const char *file, int line) {
  if (status)
    fprintf(stderr, "%s:%d: %s %d in %s\n", file, line, status_name(status),
            static_cast<int>(status), what);
  return status;
}

template <class Status> void check(Status status, const char *what, const char *file, int line) {
  if (tell(status, what, file, line))
    exit(EXIT_FAILURE);
}

inline int fastest_device() {
  int count = 0, best = 0;
  double best_speed = 0;
  check(hipGetDeviceCount(&count), "hipGetDeviceCount", __FILE__, __LINE__);
  for (int device = 0; device < count; device++) {
    hipDeviceProp_t properties;
    check(hipGetDeviceProperties(&properties, device), "hipGetDeviceProperties", __FILE__,
          __LINE__);
    double speed = static_cast<double>(properties.multiProcessorCount) * properties.clockRate;
    if (speed > best_speed) {
      best = device;
      best_speed = speed;
    }
  }
  return best;
}

// Makes --device=N current, or else the fastest.
inline int choose_device(int count, const char **words) {
  const char *chosen = argument(count, words, "device");
  int device = chosen ? static_cast<int>(strtol(chosen, nullptr, 10)) : fastest_device();
  check(hipSetDevice(device), "hipSetDevice", __FILE__, __LINE__);
  return device;
}

} // namespace sdk
} // namespace cuport

#endif
