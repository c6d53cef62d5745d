// Stands in for gcc, g++ and clang under `cuport build`: they read the port of their sources, find
// HIP's headers, and link ROCm's libraries where the build names CUDA's.
#pragma once

// `arguments` is NULL-terminated, and starts with the real compiler. Returns its exit status.
int host_compiler_run(char **arguments);
