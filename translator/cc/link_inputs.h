// What the objects on a link's command line hold, and what they therefore need.
#pragma once

#include "base/words.h"

// Text that only one kind of object holds.
#define MARK_UNLINKED_DEVICE_CODE "__CLANG_OFFLOAD_BUNDLE__hip-"
#define MARK_LINKED_DEVICE_CODE ".hip_gpubin_handle"
#define MARK_HIP "__hipRegisterFatBinary"
#define MARK_NVIDIA "__cudaRegister"
#define MARK_GCC_LTO ".gnu.lto_"
#define MARK_CLANG_OPENMP "__kmpc_"

// The objects of a link that hold the mark, as GBytes. -lNAME is looked for in its -L folders.
GPtrArray *objects_holding(const GPtrArray *words, const char *mark);

bool any_input_holds(const GPtrArray *words, const char *mark);

// Whether the link asks for GCC's OpenMP runtime, while clang compiled some of its OpenMP.
bool link_needs_libomp(const GPtrArray *words);

// Puts clang's OpenMP runtime before the flag that asks for GCC's. It serves GCC's objects too.
void link_add_libomp(GPtrArray *words, const GPtrArray *compiler);

// Adds the flag that a ROCm for compiling only needs, whose libraries lack those that they load.
void link_allow_partial_rocm(GPtrArray *words);

// "cudart" for -lcudart, -l:libcudart.so and /opt/conda/lib/libcudart.so.12; or NULL.
char *library_name(const char *word);

// Says why a link is about to fail for want of NVIDIA's runtime.
void link_warn_of_nvidia_code(const GPtrArray *words);
