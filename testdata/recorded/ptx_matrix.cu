// PTX's matrix instructions and asynchronous copies, also with one warp of a wavefront idle.
#include <cuda_runtime.h>
#include "warp_cases.h"

// A register of each format, of small whole numbers.
__device__ unsigned single(unsigned seed) { return __float_as_uint(rec::small(seed)); }
__device__ unsigned bfloats(unsigned seed) { return single(seed) | single(~seed) >> 16; }
__device__ unsigned halves(unsigned seed) { return (rec::scrambled(seed) & 0x82008200) | 0x40004000; }
__device__ unsigned e4m3s(unsigned seed) { return (rec::scrambled(seed) & 0x8c8c8c8c) | 0x30303030; }
__device__ unsigned e5m2s(unsigned seed) { return (rec::scrambled(seed) & 0x86868686) | 0x38383838; }
__device__ unsigned bits(unsigned seed) { return rec::scrambled(seed); }
__device__ unsigned near_limit(unsigned seed) { return 0x7fff0000u + bits(seed) % 0x20000; }
__device__ unsigned rough(unsigned seed) { return single(seed) | (single(seed) ? bits(seed) & 0x1fff : 0); }
__device__ float floats(unsigned seed) { return rec::small(seed); }
__device__ double doubles(unsigned seed) { return int(bits(seed)) / 3.0; }

#define OPERANDS(left, right, sums) \
  decltype(left(0)) a[8], b[4]; \
  decltype(sums(0)) c[4]; \
  for (unsigned n = 0; n < 8; n++) \
    a[n] = left(rec::id() * 16 + n), b[n / 2] = right(rec::id() * 16 + 8 + n / 2), c[n / 2] = sums(rec::id() * 16 + 12 + n / 2)

// Named after the number of registers of the sums, of A and of B.
#define MMA_211(form, sum, in) \
  asm("mma.sync.aligned." form " {%0, %1}, {%2}, {%3}, {%0, %1};" : "+" sum(c[0]), "+" sum(c[1]) : in(a[0]), in(b[0]))
#define MMA_221(form, sum, in) \
  asm("mma.sync.aligned." form " {%0, %1}, {%2, %3}, {%4}, {%0, %1};" \
      : "+" sum(c[0]), "+" sum(c[1]) : in(a[0]), in(a[1]), in(b[0]))
#define MMA_242(form, sum, in) \
  asm("mma.sync.aligned." form " {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};" \
      : "+" sum(c[0]), "+" sum(c[1]) : in(a[0]), in(a[1]), in(a[2]), in(a[3]), in(b[0]), in(b[1]))
#define MMA_421(form, sum, in) \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
      : "+" sum(c[0]), "+" sum(c[1]), "+" sum(c[2]), "+" sum(c[3]) : in(a[0]), in(a[1]), in(b[0]))
#define MMA_442(form, sum, in) \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : "+" sum(c[0]), "+" sum(c[1]), "+" sum(c[2]), "+" sum(c[3]) \
      : in(a[0]), in(a[1]), in(a[2]), in(a[3]), in(b[0]), in(b[1]))

RECORDED(sixteen_bits, 7, THREE_WAVEFRONTS) {
  if (!rec::warp_works())
    return;
  { OPERANDS(halves, halves, floats); MMA_442("m16n8k16.row.col.f32.f16.f16.f32", "f", "r"); rec::put_all(out, 0, c); }
  { OPERANDS(halves, halves, floats); MMA_421("m16n8k8.row.col.f32.f16.f16.f32", "f", "r"); rec::put_all(out, 1, c); }
  { OPERANDS(halves, halves, halves); MMA_242("m16n8k16.row.col.f16.f16.f16.f16", "r", "r"); rec::put_all(out, 2, c); }
  { OPERANDS(halves, halves, halves); MMA_221("m16n8k8.row.col.f16.f16.f16.f16", "r", "r"); rec::put_all(out, 3, c); }
  { OPERANDS(bfloats, bfloats, single); MMA_442("m16n8k16.row.col.f32.bf16.bf16.f32", "r", "r"); rec::put_all(out, 4, c); }
  { OPERANDS(bfloats, bfloats, floats); MMA_421("m16n8k8.row.col.f32.bf16.bf16.f32", "f", "r"); rec::put_all(out, 5, c); }
  OPERANDS(halves, halves, halves);
  asm("wmma.mma.sync.aligned.row.col.m16n16k16.f16.f16 {%0, %1, %2, %3}, {%4, %5, %6, %7, %4, %5, %6, %7}, "
      "{%8, %9, %10, %11, %8, %9, %10, %11}, {%0, %1, %2, %3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]));
  rec::put_all(out, 6, c);
}

RECORDED(other_floats, 8, THREE_WAVEFRONTS) {
  if (!rec::warp_works())
    return;
  { OPERANDS(rough, rough, floats); MMA_442("m16n8k8.row.col.f32.tf32.tf32.f32", "f", "r"); rec::put_all(out, 0, c); }
  { OPERANDS(rough, rough, floats); MMA_421("m16n8k4.row.col.f32.tf32.tf32.f32", "f", "r"); rec::put_all(out, 1, c); }
  { OPERANDS(doubles, doubles, doubles); MMA_211("m8n8k4.row.col.f64.f64.f64.f64", "d", "d"); rec::put_all(out, 2, c); }
  { OPERANDS(doubles, doubles, doubles); MMA_421("m16n8k4.row.col.f64.f64.f64.f64", "d", "d"); rec::put_all(out, 3, c); }
  { OPERANDS(doubles, doubles, doubles); MMA_442("m16n8k8.row.col.f64.f64.f64.f64", "d", "d"); rec::put_all(out, 4, c); }
  { OPERANDS(e4m3s, e5m2s, floats); MMA_442("m16n8k32.row.col.f32.e4m3.e5m2.f32", "f", "r"); rec::put_all(out, 5, c); }
  { OPERANDS(e5m2s, e4m3s, floats); MMA_442("m16n8k32.row.col.f32.e5m2.e4m3.f32", "f", "r"); rec::put_all(out, 6, c); }
  unsigned rounded;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(rec::f32(in, 0)));
  rec::put(out, 7, __uint_as_float(rounded));
}

RECORDED(integers, 7, THREE_WAVEFRONTS) {
  if (!rec::warp_works())
    return;
  { OPERANDS(bits, bits, near_limit); MMA_211("m8n8k16.row.col.s32.s8.s8.s32", "r", "r"); rec::put_all(out, 0, c); }
  { OPERANDS(bits, bits, near_limit); MMA_421("m16n8k16.row.col.s32.u8.s8.s32", "r", "r"); rec::put_all(out, 1, c); }
  { OPERANDS(bits, bits, near_limit); MMA_442("m16n8k32.row.col.s32.u8.u8.s32", "r", "r"); rec::put_all(out, 2, c); }
  { OPERANDS(bits, bits, near_limit); MMA_442("m16n8k32.row.col.satfinite.s32.s8.u8.s32", "r", "r"); rec::put_all(out, 3, c); }
  { OPERANDS(bits, bits, bits); MMA_211("m8n8k32.row.col.s32.s4.s4.s32", "r", "r"); rec::put_all(out, 4, c); }
  { OPERANDS(bits, bits, bits); MMA_421("m16n8k32.row.col.s32.u4.s4.s32", "r", "r"); rec::put_all(out, 5, c); }
  { OPERANDS(bits, bits, bits); MMA_442("m16n8k64.row.col.s32.s4.u4.s32", "r", "r"); rec::put_all(out, 6, c); }
}

RECORDED(moves, 8, THREE_WAVEFRONTS) {
  __shared__ uint4 rows[THREE_WAVEFRONTS];
  unsigned r[4] = {bits(rec::id()), bits(rec::id() + 200), bits(rec::id() + 400), bits(rec::id() + 600)};
  rows[rec::id()] = make_uint4(r[0], r[1], r[2], r[3]);
  __syncthreads();
  if (!rec::warp_works())
    return;
  const uint4 *generic = &rows[rec::warp() * 32 + rec::id() * 13 % 32];
  const unsigned row = __cvta_generic_to_shared(generic);
  asm volatile("ldmatrix.sync.aligned.x1.m8n8.shared.b16 {%0}, [%1];" : "=r"(r[0]) : "r"(row));
  rec::put_all(out, 0, r);
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared::cta.b16 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "r"(row));
  rec::put_all(out, 1, r);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "l"(generic));
  rec::put_all(out, 2, r);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(row));
  rec::put_all(out, 3, r);
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(r[1]));
  rec::put_all(out, 4, r);
#define PUT_OWN_ROW(row) __syncwarp(), rec::put_all(out, row, *(unsigned(*)[4]) & rows[rec::id()]), __syncwarp()
  __syncwarp();
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};"
               : : "r"(row), "r"(r[0]), "r"(r[1]), "r"(r[2]), "r"(r[3]) : "memory");
  PUT_OWN_ROW(5);
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" : : "r"(row), "r"(~r[0]), "r"(~r[1]) : "memory");
  PUT_OWN_ROW(6);
  asm volatile("stmatrix.sync.aligned.m8n8.x1.b16 [%0], {%1};" : : "l"(generic), "r"(r[3]) : "memory");
  PUT_OWN_ROW(7);
}

RECORDED(copies, 6, THREE_WAVEFRONTS) {
  __shared__ uint4 slots[6][THREE_WAVEFRONTS];
  unsigned to[6];
  for (int n = 0; n < 6; n++) {
    slots[n][rec::id()] = make_uint4(~0u, ~0u, ~0u, ~0u);
    to[n] = __cvta_generic_to_shared(&slots[n][rec::id()]);
  }
  __syncthreads();
  const unsigned *from = in + 4 * rec::id();
  if (rec::warp_works()) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" : : "r"(to[0]), "l"(from));
    asm volatile("cp.async.ca.shared::cta.global.L2::128B [%0+8], [%1+8], %2;" : : "r"(to[0]), "l"(from), "n"(8));
    asm volatile("cp.async.commit_group;");
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(to[1]), "l"(from));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" : : "r"(to[2]), "l"(from), "r"(rec::id() % 17));
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" : : "r"(to[3]), "l"(from), "r"(rec::id() % 9));
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }"
                 : : "r"(to[4]), "l"(from), "r"(rec::id() % 3));
    asm volatile("{ .reg .pred p; .reg .b64 policy; setp.ne.u32 p, %2, 0;"
                 "createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
                 "@p cp.async.cg.shared.global.L2::cache_hint [%0], [%1], 16, policy; }"
                 : : "r"(to[5]), "l"(from), "r"(rec::id() % 3));
    asm volatile("cp.async.commit_group;");
    asm volatile("cp.async.wait_group %0;" : : "n"(1) : "memory");
    rec::put_all(out, 0, *(unsigned(*)[4]) & slots[0][rec::id()]);
    asm volatile("cp.async.wait_all;" : : : "memory");
  }
  __syncthreads();
  for (int n = 1; n < 6; n++)
    rec::put_all(out, n, *(unsigned(*)[4]) & slots[n][(rec::id() + 40) % THREE_WAVEFRONTS]);
}

RECORDED(half_atomics, 2, 64) {
  unsigned *word = out + rec::id() % 8;
  unsigned short old;
  asm volatile("red.relaxed.gpu.global.add.noftz.f16x2 [%0], %1;" : : "l"(word), "r"(halves(rec::id())) : "memory");
  asm volatile("red.global.add.noftz.bf16x2 [%0+32], %1;" : : "l"(word), "r"(bfloats(rec::id())) : "memory");
  asm volatile("atom.add.noftz.f16 %0, [%1+66], %2;" : "=h"(old) : "l"(word), "h"((unsigned short)0x3c00) : "memory");
  atomicAdd(out + 64 + rec::id() % 8, old);
}
