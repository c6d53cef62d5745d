// SPDX-License-Identifier: MIT
// cuBLASLt's tuning hints, which hipBLASLt lacks. They have a number that its enumerations leave
// free, and setting one succeeds and does nothing: the product is the same without it.
#ifndef CUPORT_BLASLT_H
#define CUPORT_BLASLT_H

#include "library.h"

#if defined(CUPORT_HIP_LIBRARIES) && defined(__cplusplus)
#if __has_include(<hipblaslt/hipblaslt.h>)
extern "C++" {
#include <hipblaslt/hipblaslt.h>
}

#define CUPORT_BLASLT_MATMUL_DESC_FAST_ACCUM ((hipblasLtMatmulDescAttributes_t)126)
#define CUPORT_BLASLT_MATMUL_DESC_SM_COUNT_TARGET ((hipblasLtMatmulDescAttributes_t)127)
#define CUPORT_BLASLT_MATMUL_PREF_HINT ((hipblasLtMatmulPreferenceAttributes_t)3)
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES CUPORT_BLASLT_MATMUL_PREF_HINT
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES CUPORT_BLASLT_MATMUL_PREF_HINT
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES CUPORT_BLASLT_MATMUL_PREF_HINT
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES CUPORT_BLASLT_MATMUL_PREF_HINT
#define CUPORT_BLASLT_MATMUL_PREF_MAX_WAVES_COUNT CUPORT_BLASLT_MATMUL_PREF_HINT

static inline hipblasStatus_t
cuportblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t product,
                                   hipblasLtMatmulDescAttributes_t attribute, const void *value,
                                   size_t bytes) {
  if (attribute == CUPORT_BLASLT_MATMUL_DESC_FAST_ACCUM ||
      attribute == CUPORT_BLASLT_MATMUL_DESC_SM_COUNT_TARGET)
    return HIPBLAS_STATUS_SUCCESS;
  return hipblasLtMatmulDescSetAttribute(product, attribute, value, bytes);
}

static inline hipblasStatus_t
cuportblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference,
                                         hipblasLtMatmulPreferenceAttributes_t attribute,
                                         const void *value, size_t bytes) {
  if (attribute == CUPORT_BLASLT_MATMUL_PREF_HINT)
    return HIPBLAS_STATUS_SUCCESS;
  return hipblasLtMatmulPreferenceSetAttribute(preference, attribute, value, bytes);
}

static inline size_t cuportblasLtGetVersion(void) { return CUPORT_BLAS_VERSION; }
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define CUPORT_BLASLT_MATMUL_DESC_FAST_ACCUM CUBLASLT_MATMUL_DESC_FAST_ACCUM
#define CUPORT_BLASLT_MATMUL_DESC_SM_COUNT_TARGET CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES
#define CUPORT_BLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES
#define CUPORT_BLASLT_MATMUL_PREF_MAX_WAVES_COUNT CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT
#define cuportblasLtMatmulDescSetAttribute cublasLtMatmulDescSetAttribute
#define cuportblasLtMatmulPreferenceSetAttribute cublasLtMatmulPreferenceSetAttribute
#define cuportblasLtGetVersion cublasLtGetVersion
#endif

#endif
