// SPDX-License-Identifier: MIT
// Starting and stopping the profiler. With none attached CUDA's calls succeed and do nothing, and
// so do these. HIP's return an error, which would end a program that checks its calls.
#ifndef CUPORT_PROFILER_H
#define CUPORT_PROFILER_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

#ifdef CUPORT_AMD
#define CUPORT_PROFILER_CALL(function) hipSuccess
#else
#define CUPORT_PROFILER_CALL(function) function()
#endif

static inline hipError_t cuportProfilerStart(void) {
  return CUPORT_PROFILER_CALL(hipProfilerStart);
}
static inline hipError_t cuportProfilerStop(void) { return CUPORT_PROFILER_CALL(hipProfilerStop); }
#define cuportDrvProfilerStart cuportProfilerStart
#define cuportDrvProfilerStop cuportProfilerStop

#else

#ifdef CUPORT_NVIDIA
#include <cudaProfiler.h>
#include <cuda_profiler_api.h>
#endif

#define cuportProfilerStart cudaProfilerStart
#define cuportProfilerStop cudaProfilerStop
#define cuportDrvProfilerStart cuProfilerStart
#define cuportDrvProfilerStop cuProfilerStop

#endif
#endif
