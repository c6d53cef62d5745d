// SPDX-License-Identifier: MIT
// The driver's contexts. HIP has one for each device, and a stack of them that does not work: to
// create or pop a context leaves the current device as it was. So the stack is kept here.
#ifndef CUPORT_CONTEXTS_H
#define CUPORT_CONTEXTS_H

#include "detail/host_api.h"

#ifdef CUPORT_HIP_API

typedef struct cuportDrvCtxCreateParams {
  void *execAffinityParams;
  int numExecAffinityParams;
  void *cigParams;
} cuportDrvCtxCreateParams;

// The contexts below the current one. Programs may push and never pop, so the oldest are forgotten.
enum { cuportContextsKept = 64 };
struct cuportContextStack {
  hipCtx_t below[cuportContextsKept];
  size_t depth;
};
CUPORT_ONE_COPY __thread struct cuportContextStack cuportContexts = {{NULL}, 0};

// HIP has deprecated all its context calls, and has no others.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static inline hipError_t cuportDrvCtxPushCurrent(hipCtx_t context) {
  hipCtx_t current = NULL;
  hipError_t status = context ? hipCtxGetCurrent(&current) : hipErrorInvalidContext;
  if (status == hipSuccess && (status = hipCtxSetCurrent(context)) == hipSuccess) {
    cuportContexts.below[cuportContexts.depth++ % cuportContextsKept] = current;
  }
  return status;
}

// With nothing below it the context stays current, since HIP always has one.
static inline hipError_t cuportDrvCtxPopCurrent(hipCtx_t *popped) {
  hipError_t status = popped ? hipCtxGetCurrent(popped) : hipSuccess;
  if (status != hipSuccess || cuportContexts.depth == 0) {
    return status;
  }
  return hipCtxSetCurrent(cuportContexts.below[--cuportContexts.depth % cuportContextsKept]);
}

static inline hipError_t cuportDrvCtxCreate_v2(hipCtx_t *context, unsigned flags,
                                               hipDevice_t device) {
  hipError_t status = hipCtxCreate(context, flags, device);
  return status == hipSuccess ? cuportDrvCtxPushCurrent(*context) : status;
}

static inline hipError_t cuportDrvCtxCreate(hipCtx_t *context, cuportDrvCtxCreateParams *parameters,
                                            unsigned flags, hipDevice_t device) {
  if (parameters && (parameters->numExecAffinityParams || parameters->cigParams)) {
    return hipErrorNotSupported;
  }
  return cuportDrvCtxCreate_v2(context, flags, device);
}
#define cuportDrvCtxCreate_v4 cuportDrvCtxCreate

static inline hipError_t cuportDrvCtxDestroy(hipCtx_t context) {
  hipCtx_t current = NULL;
  hipError_t status = hipCtxGetCurrent(&current);
  if (status == hipSuccess && current == context) {
    status = cuportDrvCtxPopCurrent(NULL);
  }
  return status == hipSuccess ? hipCtxDestroy(context) : status;
}
#define cuportDrvCtxDetach cuportDrvCtxDestroy

#pragma GCC diagnostic pop

// HIP's call of this name always fails.
static inline hipError_t cuportDrvDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags) {
  int current = 0;
  hipError_t restored, status = hipGetDevice(&current);
  if (status != hipSuccess || (status = hipSetDevice(device)) != hipSuccess) {
    return status;
  }
  status = hipSetDeviceFlags(flags);
  restored = hipSetDevice(current);
  return status == hipSuccess ? restored : status;
}

static inline hipError_t cuportDeviceOfContext(int *device, hipCtx_t context) {
  hipError_t restored, status = cuportDrvCtxPushCurrent(context);
  if (status != hipSuccess) {
    return status;
  }
  status = hipGetDevice(device);
  restored = cuportDrvCtxPopCurrent(NULL);
  return status == hipSuccess ? restored : status;
}

// HIP's calls of these names do nothing.
static inline hipError_t cuportDrvCtxEnablePeerAccess(hipCtx_t peer, unsigned flags) {
  int device = 0;
  hipError_t status = cuportDeviceOfContext(&device, peer);
  return status == hipSuccess ? hipDeviceEnablePeerAccess(device, flags) : status;
}

static inline hipError_t cuportDrvCtxDisablePeerAccess(hipCtx_t peer) {
  int device = 0;
  hipError_t status = cuportDeviceOfContext(&device, peer);
  return status == hipSuccess ? hipDeviceDisablePeerAccess(device) : status;
}

#else

#ifdef CUPORT_NVIDIA
#include <cuda.h>
#endif

#define cuportDrvCtxCreateParams CUctxCreateParams
#define cuportDrvCtxCreate_v2 cuCtxCreate
#define cuportDrvCtxCreate cuCtxCreate
#define cuportDrvCtxCreate_v4 cuCtxCreate_v4
#define cuportDrvCtxDestroy cuCtxDestroy
#define cuportDrvCtxDetach cuCtxDetach
#define cuportDrvCtxPushCurrent cuCtxPushCurrent
#define cuportDrvCtxPopCurrent cuCtxPopCurrent
#define cuportDrvDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags
#define cuportDrvCtxEnablePeerAccess cuCtxEnablePeerAccess
#define cuportDrvCtxDisablePeerAccess cuCtxDisablePeerAccess

#endif

#endif
