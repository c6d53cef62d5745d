// A line that ends in "guarded" is edited against values out of range, and no other line is.
#include <cstdint>
#include <cufft.h>
#define FULL_MASK 0xffffffffu
#define BELOW(n) ((1u << (n)) - 1) // guarded
#define BITS(n) ((1 << (n)) - 1)
#if BITS(3) != 7
#error
#endif

template <int Width> __global__ void masks(unsigned *out, unsigned long long *wide, int count) {
  const int lane = threadIdx.x & 31;
  out[0] = FULL_MASK >> (32 - lane); // guarded
  out[1] = ~0u << count; // guarded
  out[2] = (unsigned)-1 >> count + 1 & 3; // guarded
  out[3] = (uint32_t(1) << __popc(out[0])) - 1; // guarded
  *wide = (1ull << count) - 1; // guarded
  unsigned votes = __ballot_sync(FULL_MASK, count);
  out[8] = votes << (32 - lane); // guarded
  out[4] = BELOW(count) + BITS(count);
  out[5] = (1u << lane) - 1;
  out[6] = (1u << Width) - 1;
  out[7] = (1u << count) + (out[0] >> count);
}
template __global__ void masks<4>(unsigned *, unsigned long long *, int);
unsigned on_host(int count) { return (1u << count) - 1; }

typedef unsigned char Byte;
__device__ Byte scaled(float level) { return level * 255; } // guarded
__global__ void pixels(Byte *out, uchar4 *colours, const float *in, const uint4 *sizes, int i) {
  float sharpened = 2 * in[i] - in[i + 1];
  out[i] = sharpened; // guarded
  *out = (unsigned short)(in[i] * 3); // guarded
  colours[i].x = in[i]; // guarded
  colours[0] = make_uchar4(in[0], 0, 0, 255); // guarded
  size_t at = static_cast<size_t>(floorf(in[i])); // guarded
  out[at] = fmaxf(sharpened, 0.f);
  out[1] = i - 3;
  out[2] = (int)sharpened;
  out[3] = in[0] >= in[1];
  out[4] = (uint64_t)sizes->z;
  unsigned whole = sharpened;
  const Byte *next = out + whole;
}

struct Transform {
  cufftHandle forward, back[2]; // guarded
  static cufftHandle shared;
  ~Transform() { cufftDestroy(forward); }
};
struct Plain { cufftHandle plan; };
void plans(bool wanted) {
  cufftHandle maybe; // guarded
  cufftHandle surely;
  cufftPlan1d(&surely, 8, CUFFT_C2C, 1);
  if (wanted) cufftPlan1d(&maybe, 8, CUFFT_C2C, 1);
  cufftDestroy(maybe), cufftDestroy(surely);
}
