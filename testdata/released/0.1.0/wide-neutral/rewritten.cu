// What only an edit can port.
#include "gpu_port.h"
#include "cuport/launch_bounds.h"
#include "cuport/ptx.h"
#include "cuport/ptx_bits.h"
#include "cuport/warp.h"
__global__ void CUPORT_LAUNCH_BOUNDS(64, 2) lanes(unsigned *words, float4 *v) {
  float4 partial = {1.0f, 0, 0, 0};
  *v = partial;
  GPU_UNLESS_AMD(asm("mov.u32 %0, %%laneid;" : "=r"(words[0]))) GPU_IF_AMD(words[0] = cuport::lane_id());
  GPU_UNLESS_AMD(asm("bfe.u32 %0, %1, 4, 8;" : "=r"(words[1]) : "r"(words[2]))) GPU_IF_AMD(words[1] = cuport::ptx::bfe<unsigned>(words[2], 4, 8));
  words[3] = gpuWarpSize;
}
