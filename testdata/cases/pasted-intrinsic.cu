// Expected: a pasted-name finding, or 3 for 2.75.
#include <cuda_fp16.h>
#define TO_INT(mode, value) __half2int_##mode(value)
__global__ void rounded(int *out) { *out = TO_INT(rn, __float2half(2.75f)); }
