// SPDX-License-Identifier: MIT
// Stands in for the error checks and the choice of a GPU in CUDA's samples. A copy on the include
// path wins; one that was not ported finds no CUDA, and leaves these names to this header.
#ifndef CUPORT_SDK_HELPER_CUDA_H
#define CUPORT_SDK_HELPER_CUDA_H

#include "../detail/host_api.h"

#if __has_include(<helper_cuda.h>) && !defined(CUPORT_SDK_IS_ABSENT)
#include <helper_cuda.h>
#endif

#if defined(CUPORT_HIP_API) && !defined(checkCudaErrors)

#include "../detail/sdk/devices.h"
#include "helper_string.h"

#define checkCudaErrors(call) cuport::sdk::check((call), #call, __FILE__, __LINE__)
#define getLastCudaError(text) cuport::sdk::check(hipGetLastError(), text, __FILE__, __LINE__)
#define printLastCudaError(text) cuport::sdk::tell(hipGetLastError(), text, __FILE__, __LINE__)

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

inline const char *_cudaGetErrorEnum(hipError_t status) { return hipGetErrorName(status); }

#if !__has_include(<helper_cuda.h>) || defined(CUPORT_SDK_IS_ABSENT)
// The lanes of an AMD compute unit.
inline int _ConvertSMVer2Cores(int, int) { return 64; }
#endif

inline int gpuGetMaxGflopsDeviceId() { return cuport::sdk::fastest_device(); }

inline int gpuDeviceInit(int device) {
  int count = 0;
  checkCudaErrors(hipGetDeviceCount(&count));
  if (device >= count)
    return device ? -device : -1;
  device = device < 0 ? 0 : device;
  checkCudaErrors(hipSetDevice(device));
  return device;
}

inline int findCudaDevice(int count, const char **words) {
  return cuport::sdk::choose_device(count, words);
}

// Ported code is compiled as for compute capability 9.0.
inline bool checkCudaCapabilities(int major, int minor) { return major * 10 + minor <= 90; }

#endif
#endif
