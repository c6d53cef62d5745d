// A header does without the libraries' own by declaring the structures behind their handles.
struct cublasContext;
typedef struct cublasContext *cublasHandle_t;
extern "C" {
struct cusparseContext;
}
struct Handles {
  cublasContext *dense;
  struct cusparseContext *sparse;
};

#include <cublas_v2.h>

bool open(Handles &handles, cublasHandle_t *copy) {
  *copy = handles.dense;
  return !cublasCreate(&handles.dense);
}
