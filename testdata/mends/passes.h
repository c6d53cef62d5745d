// Macros and declarations that differ between the passes, which nvcc allows.
#pragma once

#ifdef __CUDA_ARCH__
#define ROTATE(x, n) __funnelshift_l(x, x, n)
#define ANYWHERE __host__ __device__
#else
#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))
#define ANYWHERE
#endif

ANYWHERE inline int halve(int v) { return v / 2; }

inline unsigned rotate_on_host(unsigned v) { return ROTATE(v, 4); }

struct Wheel {
  unsigned turn(unsigned v) const;
};
