// Expected: unsupported-header for CUTLASS and CuTe, exit 1.
#include <cutlass/gemm/device/gemm.h>
#include <cute/tensor.hpp>
__global__ void shape(int *p) { *p = cute::size(cute::make_shape(cute::Int<4>{}, 8)); }
