// Save b.cu as UTF-16, run `cuport port . --in-place --rename Cuda=Hip`, convert b.cu back, run it again.
// Expected: the second run finishes the job.
#include "cuda/util.h"
void a() { checkCuda(cudaFree(0)); }
