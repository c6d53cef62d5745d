// Part of wave64_behind_function.cu: a header that only the AMD build includes. Expected: unchanged.
#pragma once
#include <hip/hip_runtime.h>
#define cudaStream_t hipStream_t
#define __shfl_xor_sync(mask, value, step, lanes) __shfl_xor(value, step, lanes)
