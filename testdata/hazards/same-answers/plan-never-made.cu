// Expected: destroying a plan that was never made only returns an error. A hipFFT plan is a
// pointer, and the same call was seen to crash; the member should start as 0, or be named.
#include <cufft.h>
struct Transform {
  cufftHandle plan;
  void prepare(int n) { cufftPlan1d(&plan, n, CUFFT_C2C, 1); }
  ~Transform() { cufftDestroy(plan); }
};
void unused() { delete new Transform; }
