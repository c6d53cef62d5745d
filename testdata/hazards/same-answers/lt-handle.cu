// Expected: a finding. cuBLAS lets its handle stand for a cuBLASLt one; ROCm's two are other
// objects.
#include <cublasLt.h>
#include <cublas_v2.h>
cublasStatus_t multiply(cublasHandle_t blas, cublasLtMatmulDesc_t how, cublasLtMatrixLayout_t shape,
                        const float *one, const float *zero, const float *a, float *c) {
  return cublasLtMatmul((cublasLtHandle_t)blas, how, one, a, shape, a, shape, zero, c, shape, c,
                        shape, nullptr, nullptr, 0, 0);
}
