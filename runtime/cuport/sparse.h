// SPDX-License-Identifier: MIT
// The cuSPARSE calls whose hipSPARSE twin takes other arguments.
#ifndef CUPORT_SPARSE_H
#define CUPORT_SPARSE_H

#include "library.h"

#ifdef CUPORT_HIP_LIBRARIES
#if __has_include(<hipsparse/hipsparse.h>)
#include <hipsparse/hipsparse.h>
#include <limits.h>
#include <stdlib.h>

// cuSPARSE remembers the buffer from the analysis; hipSPARSE wants it again for the solution.
typedef struct cuportsparseSpSMDescr {
  hipsparseSpSMDescr_t plan;
  void *buffer;
} *cuportsparseSpSMDescr_t;

static inline hipsparseStatus_t cuportsparseSpSM_createDescr(cuportsparseSpSMDescr_t *made) {
  if (!made)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  *made = (cuportsparseSpSMDescr_t)calloc(1, sizeof **made);
  return *made ? hipsparseSpSM_createDescr(&(*made)->plan) : HIPSPARSE_STATUS_ALLOC_FAILED;
}

static inline hipsparseStatus_t cuportsparseSpSM_destroyDescr(cuportsparseSpSMDescr_t solver) {
  hipsparseStatus_t status = hipsparseSpSM_destroyDescr(solver ? solver->plan : 0);
  free(solver);
  return status;
}

#define CUPORT_SPSM_PROBLEM                                                                        \
  hipsparseHandle_t handle, hipsparseOperation_t matrix_op, hipsparseOperation_t sides_op,         \
      const void *alpha, hipsparseConstSpMatDescr_t matrix, hipsparseConstDnMatDescr_t sides,      \
      hipsparseDnMatDescr_t solutions, hipDataType type, hipsparseSpSMAlg_t algorithm,             \
      cuportsparseSpSMDescr_t solver
#define CUPORT_SPSM_CALL(step, last)                                                               \
  (solver ? step(handle, matrix_op, sides_op, alpha, matrix, sides, solutions, type, algorithm,    \
                 solver->plan, last)                                                               \
          : HIPSPARSE_STATUS_INVALID_VALUE)

static inline hipsparseStatus_t cuportsparseSpSM_bufferSize(CUPORT_SPSM_PROBLEM, size_t *bytes) {
  return CUPORT_SPSM_CALL(hipsparseSpSM_bufferSize, bytes);
}

static inline hipsparseStatus_t cuportsparseSpSM_analysis(CUPORT_SPSM_PROBLEM, void *buffer) {
  return CUPORT_SPSM_CALL(hipsparseSpSM_analysis, solver->buffer = buffer);
}

static inline hipsparseStatus_t cuportsparseSpSM_solve(CUPORT_SPSM_PROBLEM) {
  return CUPORT_SPSM_CALL(hipsparseSpSM_solve, solver->buffer);
}

static inline hipsparseStatus_t
cuportsparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t operation,
                            hipsparseConstSpVecDescr_t sparse, hipsparseConstDnVecDescr_t dense,
                            const void *result, hipDataType type, size_t *bytes) {
  return hipsparseSpVV_bufferSize(handle, operation, sparse, dense, (void *)result, type, bytes);
}

static inline hipsparseStatus_t cuportsparseGetVersion(hipsparseHandle_t handle, int *version) {
  hipsparseStatus_t status = hipsparseGetVersion(handle, version);
  if (status == HIPSPARSE_STATUS_SUCCESS)
    *version = CUPORT_SPARSE_VERSION;
  return status;
}

// These give their size as an int in cuSPARSE and as a size_t in hipSPARSE.
#define CUPORT_SPARSE_INT_SIZE(function, ...)                                                      \
  size_t wide = 0;                                                                                 \
  hipsparseStatus_t status =                                                                       \
      function(__VA_ARGS__, values, offsets, indices, block_rows, block_columns, &wide);           \
  if (wide > INT_MAX)                                                                              \
    return HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES;                                                \
  *bytes = (int)wide;                                                                              \
  return status
#define CUPORT_SPARSE_BLOCKS(Scalar)                                                               \
  const Scalar *values, const int *offsets, const int *indices, int block_rows, int block_columns, \
      int *bytes
#define CUPORT_SPARSE_CONVERSIONS(family, Scalar)                                                  \
  static inline hipsparseStatus_t cuport##family##gebsr2gebsc_bufferSize(                          \
      hipsparseHandle_t handle, int rows, int columns, int blocks, CUPORT_SPARSE_BLOCKS(Scalar)) { \
    CUPORT_SPARSE_INT_SIZE(hip##family##gebsr2gebsc_bufferSize, handle, rows, columns, blocks);    \
  }                                                                                                \
  static inline hipsparseStatus_t cuport##family##csr2gebsr_bufferSize(                            \
      hipsparseHandle_t handle, hipsparseDirection_t direction, int rows, int columns,             \
      hipsparseMatDescr_t layout, CUPORT_SPARSE_BLOCKS(Scalar)) {                                  \
    CUPORT_SPARSE_INT_SIZE(hip##family##csr2gebsr_bufferSize, handle, direction, rows, columns,    \
                           layout);                                                                \
  }
CUPORT_SPARSE_CONVERSIONS(sparseS, float)
CUPORT_SPARSE_CONVERSIONS(sparseD, double)
CUPORT_SPARSE_CONVERSIONS(sparseC, hipComplex)
CUPORT_SPARSE_CONVERSIONS(sparseZ, hipDoubleComplex)
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportsparseSpSMDescr cusparseSpSMDescr
#define cuportsparseSpSMDescr_t cusparseSpSMDescr_t
#define cuportsparseSpSM_createDescr cusparseSpSM_createDescr
#define cuportsparseSpSM_destroyDescr cusparseSpSM_destroyDescr
#define cuportsparseSpSM_bufferSize cusparseSpSM_bufferSize
#define cuportsparseSpSM_analysis cusparseSpSM_analysis
#define cuportsparseSpSM_solve cusparseSpSM_solve
#define cuportsparseSpVV_bufferSize cusparseSpVV_bufferSize
#define cuportsparseGetVersion cusparseGetVersion
#define cuportsparseSgebsr2gebsc_bufferSize cusparseSgebsr2gebsc_bufferSize
#define cuportsparseScsr2gebsr_bufferSize cusparseScsr2gebsr_bufferSize
#define cuportsparseDgebsr2gebsc_bufferSize cusparseDgebsr2gebsc_bufferSize
#define cuportsparseDcsr2gebsr_bufferSize cusparseDcsr2gebsr_bufferSize
#define cuportsparseCgebsr2gebsc_bufferSize cusparseCgebsr2gebsc_bufferSize
#define cuportsparseCcsr2gebsr_bufferSize cusparseCcsr2gebsr_bufferSize
#define cuportsparseZgebsr2gebsc_bufferSize cusparseZgebsr2gebsc_bufferSize
#define cuportsparseZcsr2gebsr_bufferSize cusparseZcsr2gebsr_bufferSize
#endif

#endif
