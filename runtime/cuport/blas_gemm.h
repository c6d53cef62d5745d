// SPDX-License-Identifier: MIT
// cuBLAS's mixed- and half-precision matrix products on hipBLAS, which knows fewer compute types,
// one algorithm, and a half type of its own. Each adapter exists for int and for int64_t sizes.
#ifndef CUPORT_BLAS_GEMM_H
#define CUPORT_BLAS_GEMM_H

#include "blas_types.h"

#ifdef CUPORT_HAS_HIPBLAS
#ifdef __cplusplus
// Code from before CUDA 11 gives the compute type as a data type, and cuBLAS still takes that.
extern "C++" struct cuportblasCompute {
  hipblasComputeType_t type;
  cuportblasCompute(hipblasComputeType_t given) : type(given) {}
  cuportblasCompute(hipDataType given)
      : type(given == HIP_R_16F ? HIPBLAS_COMPUTE_16F : HIPBLAS_COMPUTE_32F) {}
  operator hipblasComputeType_t() const { return type; }
};
#else
typedef hipblasComputeType_t cuportblasCompute;
#endif

// The FAST and PEDANTIC types permit or forbid reduced precision, and rocBLAS refuses them. The
// plain type uses none, and follows from the result's type unless that is half.
static inline hipblasComputeType_t cuportblasPlainCompute(hipblasComputeType_t asked,
                                                          hipDataType result) {
  if (result == HIP_R_64F || result == HIP_C_64F)
    return HIPBLAS_COMPUTE_64F;
  if (result == HIP_R_32I)
    return HIPBLAS_COMPUTE_32I;
  if (result == HIP_R_16F &&
      (asked == HIPBLAS_COMPUTE_16F || asked == HIPBLAS_COMPUTE_16F_PEDANTIC))
    return HIPBLAS_COMPUTE_16F;
  return HIPBLAS_COMPUTE_32F;
}

#define CUPORT_GEMM_SHAPE(Size)                                                                    \
  hipblasHandle_t handle, hipblasOperation_t left_op, hipblasOperation_t right_op, Size rows,      \
      Size columns, Size depth
#define CUPORT_GEMM_PASS handle, left_op, right_op, rows, columns, depth
#define CUPORT_GEMM_TYPED(Pointer, matrix, Size)                                                   \
  Pointer matrix, hipDataType matrix##_type, Size matrix##_ld
#define CUPORT_GEMM_PASS_TYPED(matrix) matrix, matrix##_type, matrix##_ld
#define CUPORT_GEMM_METHOD cuportblasPlainCompute(compute, out_type), HIPBLAS_GEMM_DEFAULT

#define CUPORT_GEMM_SINGLE(family, Scalar, wide, Size)                                             \
  static inline hipblasStatus_t cuport##family##gemmEx##wide(                                      \
      CUPORT_GEMM_SHAPE(Size), const Scalar *alpha, CUPORT_GEMM_TYPED(const void *, left, Size),   \
      CUPORT_GEMM_TYPED(const void *, right, Size), const Scalar *beta,                            \
      CUPORT_GEMM_TYPED(void *, out, Size)) {                                                      \
    return hipblasGemmEx##wide(CUPORT_GEMM_PASS, alpha, CUPORT_GEMM_PASS_TYPED(left),              \
                               CUPORT_GEMM_PASS_TYPED(right), beta, CUPORT_GEMM_PASS_TYPED(out),   \
                               HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);                         \
  }

#define CUPORT_GEMM_MIXED(wide, Size)                                                              \
  static inline hipblasStatus_t cuportblasGemmEx##wide(                                            \
      CUPORT_GEMM_SHAPE(Size), const void *alpha, CUPORT_GEMM_TYPED(const void *, left, Size),     \
      CUPORT_GEMM_TYPED(const void *, right, Size), const void *beta,                              \
      CUPORT_GEMM_TYPED(void *, out, Size), cuportblasCompute compute, hipblasGemmAlgo_t algo) {   \
    (void)algo;                                                                                    \
    return hipblasGemmEx##wide(CUPORT_GEMM_PASS, alpha, CUPORT_GEMM_PASS_TYPED(left),              \
                               CUPORT_GEMM_PASS_TYPED(right), beta, CUPORT_GEMM_PASS_TYPED(out),   \
                               CUPORT_GEMM_METHOD);                                                \
  }                                                                                                \
  static inline hipblasStatus_t cuportblasGemmBatchedEx##wide(                                     \
      CUPORT_GEMM_SHAPE(Size), const void *alpha,                                                  \
      CUPORT_GEMM_TYPED(const void *const *, left, Size),                                          \
      CUPORT_GEMM_TYPED(const void *const *, right, Size), const void *beta,                       \
      CUPORT_GEMM_TYPED(void *const *, out, Size), Size batches, cuportblasCompute compute,        \
      hipblasGemmAlgo_t algo) {                                                                    \
    (void)algo;                                                                                    \
    return hipblasGemmBatchedEx##wide(                                                             \
        CUPORT_GEMM_PASS, alpha, (const void **)CUPORT_GEMM_PASS_TYPED(left),                      \
        (const void **)CUPORT_GEMM_PASS_TYPED(right), beta, (void **)CUPORT_GEMM_PASS_TYPED(out),  \
        batches, CUPORT_GEMM_METHOD);                                                              \
  }                                                                                                \
  static inline hipblasStatus_t cuportblasGemmStridedBatchedEx##wide(                              \
      CUPORT_GEMM_SHAPE(Size), const void *alpha, CUPORT_GEMM_TYPED(const void *, left, Size),     \
      long long left_stride, CUPORT_GEMM_TYPED(const void *, right, Size), long long right_stride, \
      const void *beta, CUPORT_GEMM_TYPED(void *, out, Size), long long out_stride, Size batches,  \
      cuportblasCompute compute, hipblasGemmAlgo_t algo) {                                         \
    (void)algo;                                                                                    \
    return hipblasGemmStridedBatchedEx##wide(                                                      \
        CUPORT_GEMM_PASS, alpha, CUPORT_GEMM_PASS_TYPED(left), left_stride,                        \
        CUPORT_GEMM_PASS_TYPED(right), right_stride, beta, CUPORT_GEMM_PASS_TYPED(out),            \
        out_stride, batches, CUPORT_GEMM_METHOD);                                                  \
  }                                                                                                \
  CUPORT_GEMM_SINGLE(blasS, float, wide, Size)                                                     \
  CUPORT_GEMM_SINGLE(blasC, hipComplex, wide, Size)
CUPORT_GEMM_MIXED(, int)
CUPORT_GEMM_MIXED(_64, int64_t)

// cuBLAS too has its half functions for C++ alone.
#ifdef __cplusplus
extern "C++" {
#include <hip/hip_fp16.h>
}
#define CUPORT_GEMM_HALF(wide, Size)                                                               \
  static inline hipblasStatus_t cuportblasHgemm##wide(                                             \
      CUPORT_GEMM_SHAPE(Size), const __half *alpha, const __half *left, Size left_ld,              \
      const __half *right, Size right_ld, const __half *beta, __half *out, Size out_ld) {          \
    using In = const hipblasHalf *;                                                                \
    return hipblasHgemm##wide(CUPORT_GEMM_PASS, In(alpha), In(left), left_ld, In(right), right_ld, \
                              In(beta), (hipblasHalf *)out, out_ld);                               \
  }                                                                                                \
  static inline hipblasStatus_t cuportblasHgemmBatched##wide(                                      \
      CUPORT_GEMM_SHAPE(Size), const __half *alpha, const __half *const left[], Size left_ld,      \
      const __half *const right[], Size right_ld, const __half *beta, __half *const out[],         \
      Size out_ld, Size batches) {                                                                 \
    using In = const hipblasHalf *;                                                                \
    return hipblasHgemmBatched##wide(CUPORT_GEMM_PASS, In(alpha), (const In *)left, left_ld,       \
                                     (const In *)right, right_ld, In(beta),                        \
                                     (hipblasHalf *const *)out, out_ld, batches);                  \
  }                                                                                                \
  static inline hipblasStatus_t cuportblasHgemmStridedBatched##wide(                               \
      CUPORT_GEMM_SHAPE(Size), const __half *alpha, const __half *left, Size left_ld,              \
      long long left_stride, const __half *right, Size right_ld, long long right_stride,           \
      const __half *beta, __half *out, Size out_ld, long long out_stride, Size batches) {          \
    using In = const hipblasHalf *;                                                                \
    return hipblasHgemmStridedBatched##wide(                                                       \
        CUPORT_GEMM_PASS, In(alpha), In(left), left_ld, left_stride, In(right), right_ld,          \
        right_stride, In(beta), (hipblasHalf *)out, out_ld, out_stride, batches);                  \
  }
CUPORT_GEMM_HALF(, int)
CUPORT_GEMM_HALF(_64, int64_t)
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define cuportblasGemmEx cublasGemmEx
#define cuportblasGemmEx_64 cublasGemmEx_64
#define cuportblasGemmBatchedEx cublasGemmBatchedEx
#define cuportblasGemmBatchedEx_64 cublasGemmBatchedEx_64
#define cuportblasGemmStridedBatchedEx cublasGemmStridedBatchedEx
#define cuportblasGemmStridedBatchedEx_64 cublasGemmStridedBatchedEx_64
#define cuportblasSgemmEx cublasSgemmEx
#define cuportblasSgemmEx_64 cublasSgemmEx_64
#define cuportblasCgemmEx cublasCgemmEx
#define cuportblasCgemmEx_64 cublasCgemmEx_64
#define cuportblasHgemm cublasHgemm
#define cuportblasHgemm_64 cublasHgemm_64
#define cuportblasHgemmBatched cublasHgemmBatched
#define cuportblasHgemmBatched_64 cublasHgemmBatched_64
#define cuportblasHgemmStridedBatched cublasHgemmStridedBatched
#define cuportblasHgemmStridedBatched_64 cublasHgemmStridedBatched_64
#endif

#endif
