// Expected: both plans are made. On AMD a plan made after a device reset was seen to fail, so a
// reset that is followed by more FFT work should be named.
#include <cuda_runtime.h>
#include <cufft.h>
int main() {
  for (int stage = 0; stage < 2; stage++) {
    cufftHandle plan;
    if (cufftPlan1d(&plan, 256, CUFFT_C2C, 1) != CUFFT_SUCCESS) return 1;
    cufftDestroy(plan);
    cudaDeviceReset();
  }
}
