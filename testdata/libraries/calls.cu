// Library calls whose port compiles only with the right header, type or adapter.
#include <cub/block/block_reduce.cuh>
#include <cub/util_debug.cuh>
#include <cublas_v2.h>
#include <cuda/std/functional>
#include <cuda_fp8.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <cusolverSp.h>
#include <cusolverDn.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/sort.h>
#include <thrust/system/cuda/execution_policy.h>

#if !defined(CUBLAS_API_H_) || !defined(CUSPARSEAPI) || !defined(_CUFFT_H_) || CUBLAS_VERSION < 110000
#error The guards and versions must read as they did.
#endif

#define ADD(letter) cublas##letter##geam

void products(cublasHandle_t blas, cuComplex *pairs, __half *halves, float *floats) {
  ADD(C)(blas, CUBLAS_OP_N, CUBLAS_OP_C, 1, 1, pairs, pairs, 1, pairs, pairs, 1, pairs, 1);
  cublasCgemm(blas, CUBLAS_OP_N, CUBLAS_OP_C, 1, 1, 1, pairs, pairs, 1, pairs, 1, pairs, pairs, 1);
  cublasHgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, halves, halves, 1, halves, 1, halves, halves, 1);
  cublasDotEx(blas, 1, halves, CUDA_R_16F, 1, halves, CUDA_R_16F, 1, halves, CUDA_R_16F, CUDA_R_32F);
  cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, floats, halves, CUDA_R_16F, 1, halves,
               CUDA_R_16F, 1, floats, floats, CUDA_R_32F, 1, CUDA_R_32F, CUBLAS_GEMM_DEFAULT_TENSOR_OP);
}

void solvers(cusolverDnHandle_t dense, cufftHandle plan, cufftComplex *pairs, int *size) {
  cusolverDnCpotrf_bufferSize(dense, CUBLAS_FILL_MODE_LOWER, 1, pairs, 1, size);
  cusparseMatDescr_t layout;
  cusparseCreateMatDescr(&layout);
  cufftExecC2C(plan, pairs, pairs, CUFFT_INVERSE);
}

__global__ void draw(curandStateXORWOW_t *states, curandStateSobol64 *sobol, float *out) {
  static_assert(sizeof(curand(sobol)) == 8, "all bits of a 64-bit generator");
  curandState *same_type = states;
  using Reduce = cub::BlockReduce<float, 64>;
  __shared__ Reduce::TempStorage storage;
  *out = Reduce(storage).Reduce(curand_uniform(same_type), cuda::std::plus<>());
}

void sort(int *keys, cudaStream_t stream) {
  thrust::sort(thrust::cuda::par.on(stream), keys, keys + 8);
  *keys = *thrust::make_transform_iterator(thrust::counting_iterator<int>(1), cuda::std::identity());
  CubDebugExit(cudaGetLastError());
}

__global__ void quantise(const float *in, __nv_fp8_e4m3 *out) { *out = __nv_fp8_e4m3(*in); }
