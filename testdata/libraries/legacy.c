/* The first cuBLAS interface, from C. cublas_v2.h has most of these names too. */
#include <cublas.h>

float norm_of_product(int order, const float *host) {
  float *matrix, norm;
  cublasStatus status = cublasInit();
  cublasAlloc(2 * order * order, sizeof *matrix, (void **)&matrix);
  cublasSetMatrix(order, order, sizeof *matrix, host, order, matrix, order);
  cublasSgemm('n', 't', order, order, order, 1, matrix, order, matrix, order, 0,
              matrix + order * order, order);
  norm = cublasSnrm2(order * order, matrix + order * order, 1);
  cublasFree(matrix);
  return status || cublasGetError() != CUBLAS_STATUS_SUCCESS || cublasShutdown() ? -1 : norm;
}
