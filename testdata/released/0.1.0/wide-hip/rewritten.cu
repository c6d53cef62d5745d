// What only an edit can port.
#include <hip/hip_runtime.h>
#include "cuport/launch_bounds.h"
#include "cuport/ptx.h"
#include "cuport/ptx_bits.h"
#include "cuport/warp.h"
__global__ void CUPORT_LAUNCH_BOUNDS(64, 2) lanes(unsigned *words, float4 *v) {
  float4 partial = {1.0f, 0, 0, 0};
  *v = partial;
  words[0] = cuport::lane_id();
  words[1] = cuport::ptx::bfe<unsigned>(words[2], 4, 8);
  words[3] = cuport::warp_size;
}
