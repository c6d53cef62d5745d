// Stands in for the header of HIP's NVIDIA platform, as far as the suites need it.
#include <cuda_bf16.h>

typedef __nv_bfloat16 __hip_bfloat16;
typedef __nv_bfloat162 __hip_bfloat162;
