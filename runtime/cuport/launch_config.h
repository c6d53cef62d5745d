// SPDX-License-Identifier: MIT
// cudaLaunchKernelEx and its configuration. ROCm 6.4 lacks them, and 7's call refuses to launch
// with any attribute but a cooperative one that is set. The other attributes that can be ported,
// a priority and a cache policy, only tune.
#ifndef CUPORT_LAUNCH_CONFIG_H
#define CUPORT_LAUNCH_CONFIG_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

typedef struct cuportLaunchAttribute_st {
  hipLaunchAttributeID id;
  char pad[4];
  hipLaunchAttributeValue val;
} cuportLaunchAttribute;

typedef struct cuportLaunchConfig_st {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  cuportLaunchAttribute *attrs;
  unsigned numAttrs;
} cuportLaunchConfig_t;

static inline hipError_t cuportLaunchKernelExC(const cuportLaunchConfig_t *launch,
                                               const void *kernel, void **arguments) {
  unsigned index;
  if (!launch) {
    return hipErrorInvalidValue;
  }
  for (index = 0; index < launch->numAttrs; ++index) {
    if (launch->attrs[index].id == hipLaunchAttributeCooperative &&
        launch->attrs[index].val.cooperative) {
      return hipLaunchCooperativeKernel(kernel, launch->gridDim, launch->blockDim, arguments,
                                        (unsigned)launch->dynamicSmemBytes, launch->stream);
    }
  }
  return hipLaunchKernel(kernel, launch->gridDim, launch->blockDim, arguments,
                         launch->dynamicSmemBytes, launch->stream);
}

#ifdef __cplusplus
extern "C++" {
namespace cuport {
namespace detail {

template <class... Parameters>
hipError_t launch_converted(const cuportLaunchConfig_t *launch, const void *kernel,
                            Parameters... arguments) {
  void *addresses[] = {(void *)&arguments..., nullptr};
  return cuportLaunchKernelExC(launch, kernel, addresses);
}

} // namespace detail
} // namespace cuport

template <class... Parameters, class... Arguments>
hipError_t cuportLaunchKernelEx(const cuportLaunchConfig_t *launch, void (*kernel)(Parameters...),
                                Arguments &&...arguments) {
  return cuport::detail::launch_converted<Parameters...>(launch, (const void *)kernel,
                                                         static_cast<Arguments &&>(arguments)...);
}
}
#endif

#else

#define cuportLaunchAttribute_st cudaLaunchAttribute_st
#define cuportLaunchAttribute cudaLaunchAttribute
#define cuportLaunchConfig_st cudaLaunchConfig_st
#define cuportLaunchConfig_t cudaLaunchConfig_t
#define cuportLaunchKernelExC cudaLaunchKernelExC
#define cuportLaunchKernelEx cudaLaunchKernelEx

#endif

#endif
