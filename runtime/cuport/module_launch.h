// SPDX-License-Identifier: MIT
// Settings of a module's function. In the driver's first launch interface the function also holds
// its block shape and arguments until cuLaunchGrid; here a list holds them for it.
#ifndef CUPORT_MODULE_LAUNCH_H
#define CUPORT_MODULE_LAUNCH_H

#include "detail/host_api.h"

#define cuportDrvParamTrDefault CUPORT_HIP_OR_CUDA((-1), CU_PARAM_TR_DEFAULT)

#ifdef CUPORT_HIP_API
#include <stdlib.h>

typedef struct cuportLaunchState {
  struct cuportLaunchState *next;
  hipFunction_t function;
  unsigned block[3], shared_bytes;
  size_t argument_bytes;
  char arguments[4096];
} cuportLaunchState;

// Entries are only ever added, at the front, so threads need no lock to find theirs.
CUPORT_ONE_COPY cuportLaunchState *cuportLaunchStates = NULL;

// Null if there is no such function, or no memory.
static inline cuportLaunchState *cuportLaunchStateOf(hipFunction_t function) {
  cuportLaunchState *state = __atomic_load_n(&cuportLaunchStates, __ATOMIC_ACQUIRE);
  while (state && state->function != function) {
    state = state->next;
  }
  if (state || !function || !(state = (cuportLaunchState *)calloc(1, sizeof *state))) {
    return state;
  }
  state->function = function;
  while (!__atomic_compare_exchange_n(&cuportLaunchStates, &state->next, state, 0, __ATOMIC_ACQ_REL,
                                      __ATOMIC_ACQUIRE)) {
  }
  return state;
}

static inline hipError_t cuportDrvFuncSetBlockShape(hipFunction_t function, int width, int height,
                                                    int depth) {
  cuportLaunchState *state = cuportLaunchStateOf(function);
  if (!state || width < 1 || height < 1 || depth < 1) {
    return hipErrorInvalidValue;
  }
  state->block[0] = (unsigned)width;
  state->block[1] = (unsigned)height;
  state->block[2] = (unsigned)depth;
  return hipSuccess;
}

static inline hipError_t cuportDrvFuncSetSharedSize(hipFunction_t function, unsigned bytes) {
  cuportLaunchState *state = cuportLaunchStateOf(function);
  if (!state) {
    return hipErrorInvalidValue;
  }
  state->shared_bytes = bytes;
  return hipSuccess;
}

static inline hipError_t cuportDrvParamSetSize(hipFunction_t function, unsigned bytes) {
  cuportLaunchState *state = cuportLaunchStateOf(function);
  if (!state || bytes > sizeof state->arguments) {
    return hipErrorInvalidValue;
  }
  state->argument_bytes = bytes;
  return hipSuccess;
}

// Both vendors lay a kernel's arguments out as the members of a structure.
static inline hipError_t cuportDrvParamSetv(hipFunction_t function, int offset, const void *value,
                                            unsigned bytes) {
  cuportLaunchState *state = cuportLaunchStateOf(function);
  if (!state || !value || offset < 0 || (size_t)offset + bytes > sizeof state->arguments) {
    return hipErrorInvalidValue;
  }
  memcpy(state->arguments + offset, value, bytes);
  return hipSuccess;
}

static inline hipError_t cuportDrvParamSeti(hipFunction_t function, int offset, unsigned value) {
  return cuportDrvParamSetv(function, offset, &value, sizeof value);
}

static inline hipError_t cuportDrvParamSetf(hipFunction_t function, int offset, float value) {
  return cuportDrvParamSetv(function, offset, &value, sizeof value);
}

// This has no effect in CUDA either: a kernel sees every texture of its module.
static inline hipError_t cuportDrvParamSetTexRef(hipFunction_t function, int unit,
                                                 const struct textureReference *reference) {
  return function && reference && unit == cuportDrvParamTrDefault ? hipSuccess
                                                                  : hipErrorInvalidValue;
}

static inline hipError_t cuportDrvLaunchGridAsync(hipFunction_t function, int width, int height,
                                                  hipStream_t stream) {
  cuportLaunchState *state = cuportLaunchStateOf(function);
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, NULL, HIP_LAUNCH_PARAM_BUFFER_SIZE, NULL,
                   HIP_LAUNCH_PARAM_END};
  if (!state || width < 1 || height < 1) {
    return hipErrorInvalidValue;
  }
  extra[1] = state->arguments;
  extra[3] = &state->argument_bytes;
  return hipModuleLaunchKernel(function, (unsigned)width, (unsigned)height, 1, state->block[0],
                               state->block[1], state->block[2], state->shared_bytes, stream, NULL,
                               extra);
}

static inline hipError_t cuportDrvLaunchGrid(hipFunction_t function, int width, int height) {
  return cuportDrvLaunchGridAsync(function, width, height, NULL);
}

static inline hipError_t cuportDrvLaunch(hipFunction_t function) {
  return cuportDrvLaunchGrid(function, 1, 1);
}

// AMD's shared memory is apart from the cache, has one bank size and needs no opt-in. So the next
// three have nothing to set, and only a request for more than the GPU has is an error.
static inline hipError_t cuportDrvFuncSetCacheConfig(hipFunction_t function,
                                                     hipFuncCache_t preference) {
  (void)preference;
  return function ? hipSuccess : hipErrorInvalidHandle;
}

static inline hipError_t cuportDrvFuncSetSharedMemConfig(hipFunction_t function,
                                                         hipSharedMemConfig banks) {
  (void)banks;
  return function ? hipSuccess : hipErrorInvalidHandle;
}

static inline hipError_t cuportDrvFuncSetAttribute(hipFunction_t function,
                                                   hipFunction_attribute attribute, int value) {
  int most = 0;
  hipError_t status = hipFuncGetAttribute(&most, attribute, function);
  if (status != hipSuccess || attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) {
    return status;
  }
  return attribute == HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES && value <= most
             ? hipSuccess
             : hipErrorInvalidValue;
}

#else

#ifdef CUPORT_NVIDIA
#include <cuda.h>
#endif

#define cuportDrvFuncSetBlockShape cuFuncSetBlockShape
#define cuportDrvFuncSetSharedSize cuFuncSetSharedSize
#define cuportDrvParamSetSize cuParamSetSize
#define cuportDrvParamSetv cuParamSetv
#define cuportDrvParamSeti cuParamSeti
#define cuportDrvParamSetf cuParamSetf
#define cuportDrvParamSetTexRef cuParamSetTexRef
#define cuportDrvLaunchGridAsync cuLaunchGridAsync
#define cuportDrvLaunchGrid cuLaunchGrid
#define cuportDrvLaunch cuLaunch
#define cuportDrvFuncSetCacheConfig cuFuncSetCacheConfig
#define cuportDrvFuncSetSharedMemConfig cuFuncSetSharedMemConfig
#define cuportDrvFuncSetAttribute cuFuncSetAttribute

#endif

#endif
