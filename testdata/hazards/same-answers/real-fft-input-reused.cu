// Right result: a finding at cufftExecR2C, or a port that keeps the input. cuFFT leaves the input
// of an out-of-place real-to-complex transform alone; rocFFT may overwrite it, and the kernel reads
// it again.
#include <cufft.h>
__global__ void weigh(const float *signal, const cufftComplex *spectrum, float *out) {
  out[threadIdx.x] = signal[threadIdx.x] * spectrum[0].x;
}

void run(float *signal, cufftComplex *spectrum, float *out) {
  cufftHandle plan;
  cufftPlan2d(&plan, 64, 64, CUFFT_R2C);
  cufftExecR2C(plan, signal, spectrum);
  weigh<<<1, 64>>>(signal, spectrum, out);
  cufftDestroy(plan);
}
