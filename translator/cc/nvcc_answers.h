// What build systems ask nvcc about itself. They match the answers against NVIDIA's wording.
#pragma once

#include "base/common.h"

// The release that ported code is compiled as, which runtime/cuport/version.h has too.
#define CUDA_RELEASE "13.0"
#define CUDA_RELEASE_NUMBER "13000"
// The compute capability that ported conditionals see.
#define CAPABILITY "90"

void nvcc_print_version(void);

// Answers --list-gpu-code and --list-gpu-arch, and returns whether one was asked.
bool nvcc_list_gpus(char *const *words);

// What -v starts with, for the nvcc of a stand-in toolkit.
void nvcc_describe_toolkit(const char *host_compiler);
