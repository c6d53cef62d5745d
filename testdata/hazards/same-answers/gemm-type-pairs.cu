// Expected: both calls succeed. hipBLASLt was seen to refuse a 16-bit compute type, and rocBLAS
// 8-bit inputs with a float result, so both should be named.
#include <cublasLt.h>
#include <cublas_v2.h>
int describe(cublasLtMatmulDesc_t *d) { return cublasLtMatmulDescCreate(d, CUBLAS_COMPUTE_16F, CUDA_R_16F); }
int bytes_to_float(cublasHandle_t h, const void *a, const void *b, float *c, const float *one) {
  return cublasGemmEx(h, CUBLAS_OP_T, CUBLAS_OP_N, 64, 64, 64, one, a, CUDA_R_8I, 64, b, CUDA_R_8I, 64, one, c,
                      CUDA_R_32F, 64, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
