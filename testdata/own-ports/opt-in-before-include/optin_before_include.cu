// Expected: compiles for AMD after the port, as it does before it.
#include "optin_platform.h"
__global__ void lower(float *p) { p[threadIdx.x] = min(p[threadIdx.x], 1.0f); }
