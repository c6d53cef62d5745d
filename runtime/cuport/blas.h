// SPDX-License-Identifier: MIT
// The cuBLAS calls whose hipBLAS twin is missing, or takes other types. Matrix products are in
// blas_gemm.h.
#ifndef CUPORT_BLAS_H
#define CUPORT_BLAS_H

#include "blas_types.h"

#ifdef CUPORT_HAS_HIPBLAS
static inline hipblasStatus_t cuportblasGetVersion(hipblasHandle_t handle, int *version) {
  (void)handle;
  if (!version)
    return HIPBLAS_STATUS_INVALID_VALUE;
  *version = CUPORT_BLAS_VERSION;
  return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t cuportblasGetProperty(hipLibraryPropertyType part, int *value) {
  const int parts[] = {CUPORT_BLAS_VER_MAJOR, CUPORT_BLAS_VER_MINOR, CUPORT_BLAS_VER_PATCH};
  if (!value || (unsigned)part >= sizeof parts / sizeof *parts)
    return HIPBLAS_STATUS_INVALID_VALUE;
  *value = parts[part];
  return HIPBLAS_STATUS_SUCCESS;
}

// The CUDA release that this version of cuBLAS came with.
static inline size_t cuportblasGetCudartVersion(void) {
  return CUPORT_BLAS_VER_MAJOR * 1000 + CUPORT_BLAS_VER_MINOR * 10;
}

// rocBLAS refuses NVIDIA's modes. They permit or forbid reduced precision, and its default uses
// none.
static inline hipblasStatus_t cuportblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
#ifdef CUPORT_AMD
  mode = HIPBLAS_DEFAULT_MATH;
#endif
  return hipblasSetMathMode(handle, mode);
}

// hipBLAS 2 cannot be given a workspace; the handle keeps one of its own.
static inline hipblasStatus_t cuportblasSetWorkspace(hipblasHandle_t handle, void *workspace,
                                                     size_t bytes) {
  (void)workspace, (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

// hipBLAS only reads the factors and the pivots, but doesn't declare them const.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUPORT_BLAS_FROM_FACTORS(family, Scalar)                                                   \
  static inline hipblasStatus_t cuport##family##getriBatched(                                      \
      hipblasHandle_t handle, int order, const Scalar *const factors[], int factors_ld,            \
      const int *pivots, Scalar *const inverses[], int inverses_ld, int *info, int batches) {      \
    return hip##family##getriBatched(handle, order, (Scalar *const *)factors, factors_ld,          \
                                     (int *)pivots, inverses, inverses_ld, info, batches);         \
  }                                                                                                \
  static inline hipblasStatus_t cuport##family##getrsBatched(                                      \
      hipblasHandle_t handle, hipblasOperation_t operation, int order, int columns,                \
      const Scalar *const factors[], int factors_ld, const int *pivots, Scalar *const sides[],     \
      int sides_ld, int *info, int batches) {                                                      \
    return hip##family##getrsBatched(handle, operation, order, columns, (Scalar *const *)factors,  \
                                     factors_ld, pivots, sides, sides_ld, info, batches);          \
  }
CUPORT_BLAS_FROM_FACTORS(blasS, float)
CUPORT_BLAS_FROM_FACTORS(blasD, double)
CUPORT_BLAS_FROM_FACTORS(blasC, hipComplex)
CUPORT_BLAS_FROM_FACTORS(blasZ, hipDoubleComplex)
#undef CUPORT_BLAS_FROM_FACTORS
// NOLINTEND(bugprone-macro-parentheses)

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportblasGetVersion cublasGetVersion_v2
#define cuportblasGetProperty cublasGetProperty
#define cuportblasGetCudartVersion cublasGetCudartVersion
#define cuportblasSetMathMode cublasSetMathMode
#define cuportblasSetWorkspace cublasSetWorkspace_v2
#define cuportblasSgetriBatched cublasSgetriBatched
#define cuportblasDgetriBatched cublasDgetriBatched
#define cuportblasCgetriBatched cublasCgetriBatched
#define cuportblasZgetriBatched cublasZgetriBatched
#define cuportblasSgetrsBatched cublasSgetrsBatched
#define cuportblasDgetrsBatched cublasDgetrsBatched
#define cuportblasCgetrsBatched cublasCgetrsBatched
#define cuportblasZgetrsBatched cublasZgetrsBatched
#endif

#endif
