// SPDX-License-Identifier: MIT
// cuBLAS's first interface, cublas.h, on hipBLAS. It has no handle, names its options by letter,
// takes scalars by value and keeps its status for cublasGetError. So the program shares one handle
// and one status, as weak symbols. Each routine is one line of parameters and one of arguments.
#ifndef CUPORT_BLAS_LEGACY_H
#define CUPORT_BLAS_LEGACY_H

#include "blas_types.h"

#ifdef CUPORT_HAS_HIPBLAS
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) hipblasHandle_t cuportblasSharedHandle;
__attribute__((weak)) hipblasStatus_t cuportblasLastStatus;
#ifdef __cplusplus
}
#endif

static inline hipblasStatus_t cuportblasInit(void) {
  return cuportblasSharedHandle ? HIPBLAS_STATUS_SUCCESS : hipblasCreate(&cuportblasSharedHandle);
}

static inline hipblasStatus_t cuportblasShutdown(void) {
  hipblasHandle_t handle = cuportblasSharedHandle;
  cuportblasSharedHandle = 0;
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

static inline void cuportblasKeep(hipblasStatus_t status) {
  if (status != HIPBLAS_STATUS_SUCCESS)
    cuportblasLastStatus = status;
}

// Programs that never call cublasInit work with cuBLAS, so the first use makes the handle.
static inline hipblasHandle_t cuportblasHandle(void) {
  cuportblasKeep(cuportblasInit());
  return cuportblasSharedHandle;
}

static inline hipblasStatus_t cuportblasGetError(void) {
  hipblasStatus_t status = cuportblasLastStatus;
  cuportblasLastStatus = HIPBLAS_STATUS_SUCCESS;
  return status;
}

static inline hipblasStatus_t cuportblasLegacyGetVersion(int *version) {
  *version = CUPORT_BLAS_VERSION;
  return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t cuportblasAlloc(int count, int size, void **memory) {
  if (count <= 0 || size <= 0)
    return HIPBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(memory, (size_t)count * (size_t)size) == hipSuccess
             ? HIPBLAS_STATUS_SUCCESS
             : HIPBLAS_STATUS_ALLOC_FAILED;
}

static inline hipblasStatus_t cuportblasFree(void *memory) {
  return hipFree(memory) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

static inline hipblasStatus_t cuportblasSetKernelStream(hipStream_t stream) {
  return hipblasSetStream(cuportblasHandle(), stream);
}

// hipBLAS numbers each option's values in the order of these letters. Any other letter gives 0,
// which it refuses.
static inline int cuportblasOption(char letter, const char *letters, int first) {
  for (; *letters; letters++, first++)
    if ((letter | ' ') == *letters)
      return first;
  return 0;
}
#define CUPORT_BLAS_OP(letter) (hipblasOperation_t) cuportblasOption(letter, "ntc", HIPBLAS_OP_N)
#define CUPORT_BLAS_FILL (hipblasFillMode_t) cuportblasOption(fill, "ul", HIPBLAS_FILL_MODE_UPPER)
#define CUPORT_BLAS_DIAG (hipblasDiagType_t) cuportblasOption(diag, "nu", HIPBLAS_DIAG_NON_UNIT)
#define CUPORT_BLAS_SIDE (hipblasSideMode_t) cuportblasOption(side, "lr", HIPBLAS_SIDE_LEFT)

#define CUPORT_BLAS_ACTION(name, parameters, ...)                                                  \
  static inline void cuport##name parameters {                                                     \
    cuportblasKeep(hip##name(cuportblasHandle(), __VA_ARGS__));                                    \
  }
#define CUPORT_BLAS_VALUE(Result, name, parameters, ...)                                           \
  static inline Result cuport##name parameters {                                                   \
    Result result;                                                                                 \
    __builtin_memset((void *)&result, 0, sizeof result);                                           \
    cuportblasKeep(hip##name(cuportblasHandle(), __VA_ARGS__, &result));                           \
    return result;                                                                                 \
  }
#include "detail/blas/legacy_routines.h"

#elif defined(CUPORT_CUDA_LIBRARIES)
#include <cublas.h>
#define cuportblasInit cublasInit
#define cuportblasShutdown cublasShutdown
#define cuportblasGetError cublasGetError
#define cuportblasLegacyGetVersion cublasGetVersion
#define cuportblasAlloc cublasAlloc
#define cuportblasFree cublasFree
#define cuportblasSetKernelStream cublasSetKernelStream
#define CUPORT_BLAS_ACTION(name, ...)                                                              \
  static __typeof__(cu##name) *const cuport##name __attribute__((unused)) = cu##name;
#define CUPORT_BLAS_VALUE(Result, name, ...) CUPORT_BLAS_ACTION(name, )
#include "detail/blas/legacy_routines.h"
#endif

#endif
