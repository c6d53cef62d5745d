// What cannot be rewritten is named once.
#include <cublas_v2.h>
#include <cuda.h>
#include "dialect-findings.h"

__global__ void child(int *data) { data[threadIdx.x]++; }
inline __device__ void spawn(int *data) { child<<<1, 32>>>(data); }
__global__ void parent(int *data) {
  spawn(data);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  child<<<1, 32, 0, stream>>>(data);
}

__device__ int Bits::lowest() { return value & -value; }
__host__ __device__ int twice(int value) { return 2 * value; }

bool is_plain(cublasGemmAlgo_t algorithm) {
  switch (algorithm) {
  case CUBLAS_GEMM_DEFAULT:
  case CUBLAS_GEMM_ALGO0:
    return true;
  default:
    return false;
  }
}

template <class Value> void check(CUresult, Value) {}
template <class Value> void check(cudaError_t, Value) {}

unsigned texture;

template <class Complex> __device__ Complex operator*(Complex a, Complex b) {
  return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}
__device__ uchar2 operator/(uchar2 a, float b) { return make_uchar2(a.x / b, a.y / b); }

__device__ uint2 operator>>(uint2 a, unsigned n) { return {a.x >> n | a.y << (32 - n), a.y >> n}; }
__device__ uint2 operator<<(uint2 a, int n) { return {a.x << n, a.y << n}; }

struct Bin {
  int count = 0;
};
__shared__ Bin bins[4];

void release(cublasHandle_t handle) { cublasDestroy(handle); }
void release(cusparseHandle_t handle) { cusparseDestroy(handle); }
template <class Handle> struct Owner;
template <> struct Owner<cublasHandle_t> {};
template <> struct Owner<cudaStream_t> {};
template <> struct Owner<cusparseHandle_t> {};
