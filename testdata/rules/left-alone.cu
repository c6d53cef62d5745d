// Marked code stays, and is not reported. Strings stay too, and those that matter are reported.
#include <dlfcn.h>
#ifdef KEPT
// cuport: off
void kept() { cudaCtxResetPersistingL2Cache(); cudaDeviceReset(); }
/* cuport: on */
void one_line() { cudaCtxResetPersistingL2Cache(); } // cuport: skip
// cuport: skip
void next_line() { cudaDeviceReset(); }
#endif
void ported() { cudaDeviceReset(); } // mentioning cuport: off does nothing
const char *message = "cudaMalloc failed; is libcuda.so installed?";
const char *kernel = R"(extern "C" __global__ void add(int *p) { ++*p; })"
                     "__global__ void more() {}";
void *look_up() { return dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemAlloc_v2"); }
