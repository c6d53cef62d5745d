// Inline PTX: every instruction that mappings/ptx.map translates, and the shapes that statements take.
// The arithmetic kernels compute many results and record a checksum of each group.
#include <cuda_runtime.h>
#include "recorded.h"

typedef unsigned short u16;
typedef unsigned long long u64;

struct Sums {
  unsigned *out;
  int row;
  u64 sum;
  template <class Value> __device__ void add(Value value) {
    u64 bits = 0;
    auto canonical = rec::one_nan(value);
    __builtin_memcpy(&bits, &canonical, sizeof canonical);
    sum = (sum + bits) * 0x9e3779b97f4a7c15ull;
    sum ^= sum >> 32;
  }
  __device__ void end() { row = rec::put(out, row, unsigned(sum)), sum = 0; }
};

#define START                                                                          \
  Sums sums = {out, 0, 0};                                                             \
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1), c = rec::u32(in, 2), d = rec::u32(in, 3); \
  const u64 A = rec::u64(in, 0), B = rec::u64(in, 1), C = rec::u64(in, 2);             \
  const float x = rec::f32(in, 0), y = rec::f32(in, 1), z = rec::f32(in, 2);           \
  const double X = rec::f64(in, 0), Y = rec::f64(in, 1), Z = rec::f64(in, 2);          \
  const u16 s = a, t = b;                                                              \
  u16 h; unsigned r, q; u64 R; float f; double F;

RECORDED(bits, 16, 128) {
  START
  asm("and.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("or.b64 %0, %1, %2;" : "=l"(R) : "l"(A), "l"(B)); sums.add(R);
  asm("xor.b16 %0, %1, %2;" : "=h"(h) : "h"(s), "h"(t)); sums.add(h);
  asm("not.b32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("cnot.b32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  sums.end();
  asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("lop3.b32 %0, %1, %2, %3, 0xb8;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("lop3.b32 %0, %1, %2, %3, 0x1b;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("shl.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("shr.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("shr.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("shl.b64 %0, %1, %2;" : "=l"(R) : "l"(A), "r"(b)); sums.add(R);
  asm("shr.s64 %0, %1, %2;" : "=l"(R) : "l"(A), "r"(b)); sums.add(R);
  asm("shr.s16 %0, %1, %2;" : "=h"(h) : "h"(s), "r"(b)); sums.add(h);
  asm("shl.b16 %0, %1, %2;" : "=h"(h) : "h"(s), "r"(b)); sums.add(h);
  sums.end();
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("shf.l.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("shf.r.clamp.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("bfe.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("bfe.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("bfe.s32 %0, %1, 5, 9;" : "=r"(r) : "r"(a)); sums.add(r);
  sums.end();
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(R) : "l"(A), "r"(b&127), "r"(c&127)); sums.add(R);
  asm("bfe.s64 %0, %1, %2, %3;" : "=l"(R) : "l"(A), "r"(b&127), "r"(c&127)); sums.add(R);
  sums.end();
  asm("bfe.u64 %0, %1, %2, %3;" : "=l"(R) : "l"(A), "r"(b), "r"(c)); sums.add(R);
  sums.end();
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(c), "r"(d)); sums.add(r);
  sums.end();
  asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(R) : "l"(A), "l"(B), "r"(c&127), "r"(d&127)); sums.add(R);
  sums.end();
  asm("bfi.b64 %0, %1, %2, %3, %4;" : "=l"(R) : "l"(A), "l"(B), "r"(c), "r"(d)); sums.add(R);
  sums.end();
  asm("popc.b32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("popc.b64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  asm("clz.b32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("clz.b64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  asm("brev.b32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("brev.b64 %0, %1;" : "=l"(R) : "l"(A)); sums.add(R);
  sums.end();
  asm("bfind.u32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("bfind.s32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("bfind.shiftamt.u32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("bfind.shiftamt.s32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("bfind.u64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  asm("bfind.shiftamt.s64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  sums.end();
  asm("szext.clamp.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("szext.wrap.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("szext.clamp.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("szext.wrap.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("bmsk.clamp.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("bmsk.wrap.b32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32 %0, %1, %2, 0x0123;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32.b4e %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32.rc8 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32.ecl %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32.ecr %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("prmt.b32.rc16 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
}

RECORDED(integers, 8, 128) {
  START
  asm("add.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("add.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("sub.sat.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("sub.u64 %0, %1, -1;" : "=l"(R) : "l"(A)); sums.add(R);
  asm("add.u16 %0, %1, %2;" : "=h"(h) : "h"(s), "h"(t)); sums.add(h);
  asm("add.s64 %0, %1, -0x80000000;" : "=l"(R) : "l"(A)); sums.add(R);
  asm("neg.s32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("abs.s32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("abs.s64 %0, %1;" : "=l"(R) : "l"(A)); sums.add(R);
  sums.end();
  asm("mul.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mul.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mul.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mul.wide.s32 %0, %1, %2;" : "=l"(R) : "r"(a), "r"(b)); sums.add(R);
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(R) : "r"(a), "r"(b)); sums.add(R);
  asm("mul.wide.s16 %0, %1, %2;" : "=r"(r) : "h"(s), "h"(t)); sums.add(r);
  asm("mul.hi.u16 %0, %1, %2;" : "=h"(h) : "h"(s), "h"(t)); sums.add(h);
  asm("mul.lo.u64 %0, %1, %2;" : "=l"(R) : "l"(A), "l"(B)); sums.add(R);
  asm("mul.hi.u64 %0, %1, %2;" : "=l"(R) : "l"(A), "l"(B)); sums.add(R);
  asm("mul.hi.s64 %0, %1, %2;" : "=l"(R) : "l"(A), "l"(B)); sums.add(R);
  sums.end();
  asm("mad.lo.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("mad.hi.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("mad.wide.s32 %0, %1, %2, %3;" : "=l"(R) : "r"(a), "r"(b), "l"(C)); sums.add(R);
  asm("mad.hi.u64 %0, %1, %2, %3;" : "=l"(R) : "l"(A), "l"(B), "l"(C)); sums.add(R);
  sums.end();
  asm("mul24.lo.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mul24.hi.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mul24.hi.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("mad24.lo.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("mad24.hi.sat.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("div.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b|1)); sums.add(r);
  asm("div.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b|1)); sums.add(r);
  asm("rem.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b|1)); sums.add(r);
  asm("min.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("max.u64 %0, %1, %2;" : "=l"(R) : "l"(A), "l"(B)); sums.add(R);
  asm("sad.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("sad.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("cvt.u64.u32 %0, %1;" : "=l"(R) : "r"(a)); sums.add(R);
  asm("cvt.s64.s32 %0, %1;" : "=l"(R) : "r"(a)); sums.add(R);
  asm("cvt.s32.s8 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("cvt.u32.u64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  asm("cvt.sat.u8.s32 %0, %1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("cvt.sat.s16.u32 %0, %1;" : "=h"(h) : "r"(a)); sums.add(h);
  asm("cvt.sat.s32.s64 %0, %1;" : "=r"(r) : "l"(A)); sums.add(r);
  asm("cvt.sat.s64.u64 %0, %1;" : "=l"(R) : "l"(A)); sums.add(R);
  sums.end();
  asm("set.eq.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.ne.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.lt.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.le.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.gt.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.ge.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("set.lo.f32.u32 %0, %1, %2;" : "=f"(f) : "r"(a), "r"(b)); sums.add(f);
  asm("set.ls.f32.u32 %0, %1, %2;" : "=f"(f) : "r"(a), "r"(b)); sums.add(f);
  asm("set.hi.f32.u32 %0, %1, %2;" : "=f"(f) : "r"(a), "r"(b)); sums.add(f);
  asm("set.hs.f32.u32 %0, %1, %2;" : "=f"(f) : "r"(a), "r"(b)); sums.add(f);
  sums.end();
  asm("set.eq.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.ne.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.lt.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.ge.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.equ.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.neu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.ltu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.leu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.gtu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.geu.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.num.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("set.nan.u32.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("slct.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("slct.f32.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x), "f"(y), "f"(z)); sums.add(f);
  sums.end();
}

RECORDED(video, 10, 64) {
  START
  asm("vadd.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vsub.s32.u32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("vabsdiff.u32.s32.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("vmax.s32.s32.u32.sat %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("vmin.s32.s32.s32.max %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vmax.u32.u32.u32.min %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("vmin.u32.s32.u32.sat.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vshl.u32.u32.u32.wrap %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vshr.s32.s32.u32.wrap %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("vshr.u32.s32.u32.sat.clamp %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  sums.end();
  asm("vset.s32.u32.lt %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("vset.s32.s32.gt.max %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vshr.s32.s32.u32.clamp.min %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vset.u32.u32.ge.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vadd4.s32.s32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vsub4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vavrg4.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vmin4.s32.s32.s32.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vmax4.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("vabsdiff2.u32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vadd2.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vsub2.u32.u32.u32.sat %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vavrg2.u32.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vmin2.u32.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vmax2.s32.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("vset4.u32.u32.ne %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("vset2.s32.s32.le.add %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
  asm("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("dp4a.s32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("dp2a.lo.s32.u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  asm("dp2a.hi.u32.s32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); sums.add(r);
  sums.end();
}

RECORDED(floats, 11, 128) {
  START
  asm("add.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("sub.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("mul.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("add.rm.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("sub.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("mul.rz.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("add.f32 %0, %1, 0f3FC00000;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("mul.f32 %0, %1, 2.5;" : "=f"(f) : "f"(x)); sums.add(f);
  sums.end();
  asm("add.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("mul.rn.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("add.sat.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  sums.end();
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x), "f"(y), "f"(z)); sums.add(f);
  asm("mad.rz.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x), "f"(y), "f"(z)); sums.add(f);
  asm("fma.rn.ftz.sat.f32 %0, %1, %2, %3;" : "=f"(f) : "f"(x), "f"(y), "f"(z)); sums.add(f);
  sums.end();
  asm("div.rn.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("div.rp.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("rcp.rn.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("sqrt.rn.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("sqrt.rm.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  sums.end();
  asm("min.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("max.ftz.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("neg.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("abs.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("copysign.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(y)); sums.add(f);
  asm("min.f64 %0, %1, %2;" : "=d"(F) : "d"(X), "d"(Y)); sums.add(F);
  sums.end();
  asm("add.rn.f64 %0, %1, %2;" : "=d"(F) : "d"(X), "d"(Y)); sums.add(F);
  asm("sub.rz.f64 %0, %1, 0d3FF8000000000001;" : "=d"(F) : "d"(X)); sums.add(F);
  asm("mul.rp.f64 %0, %1, %2;" : "=d"(F) : "d"(X), "d"(Y)); sums.add(F);
  asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(F) : "d"(X), "d"(Y), "d"(Z)); sums.add(F);
  asm("fma.rm.f64 %0, %1, %2, %3;" : "=d"(F) : "d"(X), "d"(Y), "d"(Z)); sums.add(F);
  asm("div.rn.f64 %0, %1, %2;" : "=d"(F) : "d"(X), "d"(Y)); sums.add(F);
  asm("rcp.rn.f64 %0, %1;" : "=d"(F) : "d"(X)); sums.add(F);
  asm("sqrt.rz.f64 %0, %1;" : "=d"(F) : "d"(X)); sums.add(F);
  sums.end();
  asm("cvt.rni.s32.f32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("cvt.rzi.u32.f32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("cvt.rmi.s32.f32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("cvt.rpi.ftz.s32.f32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("cvt.rni.s64.f32 %0, %1;" : "=l"(R) : "f"(x)); sums.add(R);
  asm("cvt.rpi.u64.f64 %0, %1;" : "=l"(R) : "d"(X)); sums.add(R);
  asm("cvt.rzi.s32.f64 %0, %1;" : "=r"(r) : "d"(X)); sums.add(r);
  sums.end();
  asm("cvt.rni.sat.u8.f32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("cvt.rzi.s16.f32 %0, %1;" : "=h"(h) : "f"(x)); sums.add(h);
  sums.end();
  asm("cvt.rni.s16.f64 %0, %1;" : "=h"(h) : "d"(X)); sums.add(h);
  sums.end();
  asm("cvt.rni.u8.f64 %0, %1;" : "=r"(r) : "d"(X)); sums.add(r);
  sums.end();
  asm("cvt.rn.f32.s32 %0, %1;" : "=f"(f) : "r"(a)); sums.add(f);
  asm("cvt.rn.f32.u64 %0, %1;" : "=f"(f) : "l"(A)); sums.add(f);
  asm("cvt.rn.f64.s64 %0, %1;" : "=d"(F) : "l"(A)); sums.add(F);
  asm("cvt.f64.f32 %0, %1;" : "=d"(F) : "f"(x)); sums.add(F);
  asm("cvt.rn.f32.f64 %0, %1;" : "=f"(f) : "d"(X)); sums.add(f);
  asm("cvt.rz.f32.f64 %0, %1;" : "=f"(f) : "d"(X)); sums.add(f);
  asm("cvt.rm.f32.f64 %0, %1;" : "=f"(f) : "d"(X)); sums.add(f);
  asm("cvt.rp.f32.f64 %0, %1;" : "=f"(f) : "d"(X)); sums.add(f);
  asm("cvt.rni.f32.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("cvt.rmi.f64.f64 %0, %1;" : "=d"(F) : "d"(X)); sums.add(F);
  asm("cvt.sat.f32.f32 %0, %1;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("mov.b32 %0, %1;" : "=r"(r) : "f"(x)); sums.add(r);
  asm("mov.b64 %0, %1;" : "=d"(F) : "l"(A)); sums.add(F);
  sums.end();
}

RECORDED(halves, 4, 128) {
  START
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(h) : "f"(x)); sums.add(h);
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(h) : "f"(x)); sums.add(h);
  asm("cvt.f32.f16 %0, %1;" : "=f"(f) : "h"(s)); sums.add(f);
  asm("cvt.f32.bf16 %0, %1;" : "=f"(f) : "h"(s)); sums.add(f);
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(r) : "f"(x), "f"(y)); sums.add(r);
  sums.end();
  asm("add.f16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1))); sums.add(r);
  asm("sub.rn.f16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1))); sums.add(r);
  asm("mul.f16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1))); sums.add(r);
  asm("min.f16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1))); sums.add(r);
  asm("max.f16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1))); sums.add(r);
  asm("add.f16 %0, %1, %2;" : "=h"(h) : "h"(s), "h"(t)); sums.add(h);
  sums.end();
  asm("add.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::bfloats(in, 0)), "r"(rec::bfloats(in, 1))); sums.add(r);
  asm("sub.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::bfloats(in, 0)), "r"(rec::bfloats(in, 1))); sums.add(r);
  asm("mul.rn.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::bfloats(in, 0)), "r"(rec::bfloats(in, 1))); sums.add(r);
  asm("min.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::bfloats(in, 0)), "r"(rec::bfloats(in, 1))); sums.add(r);
  asm("max.bf16x2 %0, %1, %2;" : "=r"(r) : "r"(rec::bfloats(in, 0)), "r"(rec::bfloats(in, 1))); sums.add(r);
  sums.end();
  asm("fma.rn.f16x2 %0, %1, %2, %3;" : "=r"(r) : "r"(rec::halves(in, 0)), "r"(rec::halves(in, 1)), "r"(rec::halves(in, 2))); sums.add(r);
  sums.end();
}

// Operands are kept where the hardware's stated error is a few units in the last place.
RECORDED(packing, 4, 128) {
  const int a = int(rec::u32(in, 0)) >> rec::id() % 26, b = int(rec::u32(in, 1)) >> rec::id() % 29;
  const unsigned c = rec::u32(in, 2);
  unsigned r;
  int row = 0;
  asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); row = rec::put(out, row, r);
  asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, 0;" : "=r"(r) : "r"(a), "r"(b)); row = rec::put(out, row, r);
  asm("cvt.pack.sat.u16.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); row = rec::put(out, row, r);
  asm("cvt.pack.sat.s16.s32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); row = rec::put(out, row, r);
}

RECORDED_NEAR(approximate_halves, 2, 6, 64) {
  const float x = rec::id() * 0.11f - 3.3f, y = 2.1f - rec::id() * 0.07f;
  unsigned halves, bfloats, r;
  int row = 0;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(halves) : "f"(x), "f"(y));
  asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(bfloats) : "f"(x), "f"(y));
  asm("ex2.approx.f16x2 %0, %1;" : "=r"(r) : "r"(halves)); row = rec::put(out, rec::put(out, row, r >> 16), r & 0xffff);
  asm("tanh.approx.f16x2 %0, %1;" : "=r"(r) : "r"(halves)); row = rec::put(out, rec::put(out, row, r >> 16), r & 0xffff);
  asm("tanh.approx.bf16x2 %0, %1;" : "=r"(r) : "r"(bfloats)); row = rec::put(out, rec::put(out, row, r >> 16), r & 0xffff);
}

RECORDED_NEAR(approximate, 8, 14, 64) {
  const float x = 1.5f + rec::id() * 0.37f, small = 0.6f + rec::id() / 200.0f;
  float f;
  double F;
  int row = 0;
  asm("rcp.approx.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("sqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("rsqrt.approx.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("ex2.approx.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("lg2.approx.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(f) : "f"(x)); row = rec::put(out, row, f);
  asm("div.approx.f32 %0, %1, %2;" : "=f"(f) : "f"(x), "f"(small)); row = rec::put(out, row, f);
  asm("rsqrt.approx.f64 %0, %1;" : "=d"(F) : "d"((double)x)); row = rec::put(out, row, (float)F);
  asm("{.reg .f32 s, c; sin.approx.f32 s, %1; cos.approx.f32 c, %1; add.f32 %0, s, c;}" : "=f"(f) : "f"(small));
  row = rec::put(out, row, f);
  asm("tanh.approx.f32 %0, %1;" : "=f"(f) : "f"(small)); rec::put(out, row, int(f * 4096));
}

__device__ unsigned add_cc(unsigned a, unsigned b) { unsigned r; asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); return r; }
__device__ unsigned addc(unsigned a, unsigned b) { unsigned r; asm volatile("addc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); return r; }
#define SUB_CC(r, a, b) asm volatile("sub.cc.u64 %0, %1, %2;" : "=l"(r) : "l"(a), "l"(b))
#define SUBC_CC(r, a) \
  asm volatile("subc.cc.u64 %0, %0, %1;" \
               : "+l"(r) : "l"(a))

RECORDED(carries, 7, 16, 4, 2) {
  START
  unsigned top;
  asm("add.cc.u32 %0, %3, %4;\n\t"
      "addc.cc.u32 %1, %5, %6;\n\t"
      "addc.u32 %2, 0, 0;"
      : "=r"(r), "=r"(q), "=r"(top) : "r"(a), "r"(b), "r"(c), "r"(d));
  sums.add(r), sums.add(q), sums.add(top), sums.end();
  r = add_cc(a, b), q = addc(c, d);
  sums.add(r), sums.add(q), sums.end();
  u64 middle = C, borrow;
  SUB_CC(R, A, B);
  SUBC_CC(middle, A);
  asm volatile("subc.u64 %0, 0, 0;" : "=l"(borrow));
  sums.add(R), sums.add(middle), sums.add(borrow), sums.end();
  asm("mad.lo.cc.u32 %0, %3, %4, %5; madc.hi.cc.u32 %1, %3, %4, %6; madc.lo.u32 %2, %5, %6, 7;"
      : "=r"(r), "=r"(q), "=r"(top) : "r"(a), "r"(b), "r"(c), "r"(d));
  sums.add(r), sums.add(q), sums.add(top), sums.end();
  asm("mad.hi.cc.s64 %0, %2, %3, %4; madc.lo.cc.u64 %1, %2, %4, %3; addc.s64 %1, %1, -1;" : "=l"(R), "=l"(middle) : "l"(A), "l"(B), "l"(C));
  sums.add(R), sums.add(middle), sums.end();
  // A borrow read as a carry, and the other way round.
  asm("sub.cc.u32 %0, %2, %3; addc.u32 %1, 0, 0;" : "=r"(r), "=r"(q) : "r"(a), "r"(b));
  sums.add(q), sums.end();
  asm("add.cc.u32 %0, %2, %3; subc.u32 %1, 0, 0;" : "=r"(r), "=r"(q) : "r"(a), "r"(b));
  sums.add(q), sums.end();
}

RECORDED(statements, 5, 64) {
  START
  asm("mov.b64 {%0, %1}, %2;" : "=r"(r), "=r"(q) : "d"(X)); sums.add(r), sums.add(q);
  asm("mov.b64 %0, {%2, %1};" : "=l"(R) : "r"(a), "f"(x)); sums.add(R);
  asm("mov.b32 {_, %0}, %1;" : "=h"(h) : "r"(a)); sums.add(h);
  asm("{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b3, b0, b1, b2}; }" : "=r"(r) : "r"(a)); sums.add(r);
  sums.end();
  r = c;
  asm("{\n"
      "  .reg .pred p, %%q; // two of them\n"
      "  setp.lt.s32 p|%%q, %1, %2;\n"
      "  @p add.u32 %0, %0, 5;\n"
      "  @!%%q shl.b32 %0, %0, 1; /* the same lanes */\n"
      "  { .reg.u32 t; setp.gt.and.u32 p, %1, 9, !p; selp.u32 t, 3, 4, p; xor.b32 %0, %0, t; }\n"
      "  not.pred p, p; or.pred p, p, %%q; @p neg.s32 %0, %0;\n"
      "}" : "+r"(r) : "r"(a), "r"(b));
  sums.add(r), sums.end();
  // An input is read before the output that shares its variable is written, and only once.
  r = a, q = b;
  asm("{ .reg .u32 t; add.u32 t, %1, %2; mul.lo.u32 %0, t, %2; }" : "=r"(r) : "r"(r), "r"(q++));
  sums.add(r), sums.add(q), sums.end();
  asm(R"(lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc) ^ 0xaa;)" : "=r"(*(a & 1 ? &r : &q)) : "r"(a), "r"(__popc(b)), "r"(c));
  sums.add(r), sums.add(q);
  __asm__ __volatile__("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(r) : "r"(a), "r"(b), "r"(threadIdx.x), "n"(0xca));
  sums.add(r), sums.end();
  uint2 pair;
  if (a & 2) asm("mov.b64 {%0, %1}, %2;" : "=r"(pair.x), "=r"(pair.y) : "l"(A));
  else asm(".pragma \"nounroll\"; mov.u32 %0, 1; mov.u32 %1, -2;" : "=r"(pair.x), "=r"(pair.y));
  sums.add(pair.x), sums.add(pair.y), sums.end();
}

RECORDED(registers, 3, 6, 4, 3) {
  START
  asm("mov.u32 %0, %tid.x;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%tid.y;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%tid.z;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ntid.x;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ntid.y;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ntid.z;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ctaid.x;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ctaid.y;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%ctaid.z;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%nctaid.x;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%nctaid.y;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%nctaid.z;" : "=r"(r)); sums.add(r);
  sums.end();
  asm("mov.u32 %0, %%laneid;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, WARP_SZ;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%lanemask_eq;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%lanemask_le;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%lanemask_gt;" : "=r"(r)); sums.add(r);
  asm("mov.u32 %0, %%lanemask_ge;" : "=r"(r)); sums.add(r);
  sums.end();
  u64 before, after, cycles;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(before));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles));
  asm volatile("nanosleep.u32 200;");
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(after));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(R));
  asm volatile("mov.u32 %0, %%clock; mov.u32 %0, %%globaltimer_lo; mov.u32 %0, %%warpid;" : "=r"(r));
  if (r != __shfl_sync(__activemask(), r, 0)) asm("brkpt;");
  if (after < before) asm("trap;");
  rec::put(out, 2, after - before < 1000000000 && R > cycles);
}

RECORDED(warps, 5, 96) {
  START
  asm("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("shfl.sync.idx.b32 %0, %1, 3, 0x181f, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("shfl.sync.up.b32 %0, %1, 2, 0, 0xffffffff;" : "=f"(f) : "f"(x)); sums.add(f);
  asm("shfl.sync.down.b32 %0, %1, %2, 0x101f, -1;" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm("shfl.sync.bfly.b32 %0, %1, 9, 0x1f, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("shfl.sync.down.b32 %0, %1, 4, 20, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  sums.end();
  r = a;
  for (int step = 1; step < 16; step *= 2)
    asm volatile("{ .reg .u32 got; .reg .pred p; shfl.sync.up.b32 got|p, %0, %1, 0x1000, -1; @p add.u32 %0, %0, got; }" : "+r"(r) : "r"(step));
  sums.add(r), sums.end();
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 40; vote.sync.all.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(rec::id())); sums.add(r);
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 40; vote.sync.any.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(rec::id())); sums.add(r);
  asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 40; vote.sync.uni.pred p, !p, -1; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(rec::id())); sums.add(r);
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm volatile("bar.warp.sync -1;");
  asm volatile("activemask.b32 %0;" : "=r"(r)); sums.add(r);
  asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r) : "r"(a & 3)); sums.add(r);
  asm volatile("{ .reg .pred p; match.all.sync.b64 %0|p, %2, -1; selp.u32 %1, 1, 0, p; }" : "=r"(r), "=r"(q) : "l"(u64(rec::id() / 40))); sums.add(r), sums.add(q);
  sums.end();
  asm("redux.sync.add.s32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("redux.sync.min.s32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("redux.sync.max.u32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("redux.sync.and.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("redux.sync.or.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  asm("redux.sync.xor.b32 %0, %1, -1;" : "=r"(r) : "r"(a)); sums.add(r);
  sums.end();
  asm volatile("{ .reg .pred p; setp.lt.u32 p, %1, %2; bar.red.popc.u32 %0, 0, p; }" : "=r"(r) : "r"(a), "r"(b)); sums.add(r);
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 70; barrier.red.or.pred p, 1, p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(rec::id())); sums.add(r);
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 70; bar.red.and.pred p, 0, !p; selp.u32 %0, 1, 0, p; }" : "=r"(r) : "r"(rec::id())); sums.add(r);
  sums.end();
}

__device__ uint4 scratch[128];

RECORDED(memory, 3, 128) {
  START
  const unsigned *from = in + 4 * rec::id();
  unsigned third, fourth;
  asm volatile("prefetch.global.L2 [%0];" : : "l"(from));
  asm volatile("ld.u32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.nc.u32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.nc.L1::no_allocate.L2::128B.s8 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.cg.u16 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.cs.s16 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.lu.b32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.cv.u8 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.global.ca.s32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.volatile.u32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.relaxed.gpu.u32 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ld.acquire.sys.global.u8 %0, [%1+4];" : "=r"(r) : "l"(from) : "memory"); sums.add(r);
  asm volatile("ldu.global.u32 %0, [%1+4];" : "=r"(r) : "l"(in) : "memory"); sums.add(r);
  asm("ld.global.nc.f32 %0, [%1];" : "=f"(f) : "l"(from)); sums.add(f);
  asm("ld.global.cg.v2.f64 {%0, %1}, [%2+-16];" : "=d"(F), "=l"(R) : "l"(from + 4)); sums.add(F), sums.add(R);
  asm("ld.volatile.global.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(r), "=r"(q), "=r"(third), "=r"(fourth) : "l"(from));
  sums.add(r), sums.add(q), sums.add(third), sums.add(fourth), sums.end();

  uint4 *own = scratch + rec::id(), *other = scratch + 127 - rec::id();
  asm volatile("st.global.v4.u32 [%0], {%1, %2, %2, 7}; membar.gl; bar.sync 0;" : : "l"(own), "r"(a), "r"(b) : "memory");
  sums.add(other->x ^ other->w), sums.add(other->y ^ other->z), __syncthreads();
  asm volatile("st.global.cs.v2.f32 [%0+8], {%1, %2}; membar.gl; bar.sync 0;" : : "l"(own), "f"(x), "f"(y) : "memory");
  sums.add(other->x ^ other->w), sums.add(other->y ^ other->z), __syncthreads();
  asm volatile("st.global.cg.u16 [%0+2], %1; membar.gl; bar.sync 0;" : : "l"(own), "h"(t) : "memory");
  sums.add(other->x ^ other->w), sums.add(other->y ^ other->z), __syncthreads();
  asm volatile("st.global.wt.v2.u64 [%0], {%1, %2}; membar.gl; bar.sync 0;" : : "l"(own), "l"(A), "l"(B) : "memory");
  sums.add(other->x ^ other->w), sums.add(other->y ^ other->z), __syncthreads();
  asm volatile("st.release.sys.global.u8 [%0+5], %1; membar.gl; bar.sync 0;" : : "l"(own), "r"(c) : "memory");
  sums.add(other->x ^ other->w), sums.add(other->y ^ other->z), __syncthreads();
  sums.end();

  __shared__ unsigned shared[128];
  unsigned address, *generic;
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(address) : "l"(shared));
  asm volatile("st.shared.u32 [%0], %1;" : : "r"(address + 4 * rec::id()), "r"(a) : "memory");
  asm volatile("fence.acq_rel.cta; barrier.sync 1;" ::: "memory");
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(r) : "r"(address + 4 * (127 - rec::id()))); sums.add(r);
  asm("cvta.shared.u64 %0, %1;" : "=l"(generic) : "l"(u64(address))); sums.add(generic[rec::id() ^ 65]);
  unsigned stack[2] = {a, b};
  asm volatile("{ .reg .u64 t; cvta.to.local.u64 t, %1; ld.local.u32 %0, [t+4]; }" : "=r"(r) : "l"(stack) : "memory"); sums.add(r);
  sums.end();
}

RECORDED(atomics, 2, 96) {
  const unsigned a = rec::u32(in, 0);
  unsigned old, *own = out + 96 + rec::id();
  asm volatile("red.global.add.u32 [%0+0], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.min.s32 [%0+4], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.max.u32 [%0+8], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.relaxed.gpu.and.b32 [%0+12], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.release.sys.or.b32 [%0+16], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.xor.b32 [%0+20], %1;" : : "l"(out), "r"(a) : "memory");
  asm volatile("red.global.add.u64 [%0+24], %1;" : : "l"(out), "l"(rec::u64(in, 0)) : "memory");
  asm volatile("red.global.add.f32 [%0+32], 0.5;" : : "l"(out) : "memory");
  asm volatile("red.inc.u32 [%0+36], 10; red.dec.u32 [%0+40], 10;" : : "l"(out) : "memory");
  asm volatile("atom.global.exch.b32 %0, [%1], %2;" : "=r"(old) : "l"(own), "r"(a) : "memory");
  asm volatile("atom.acq_rel.gpu.cas.b32 %0, [%1], %2, 5;" : "=r"(old) : "l"(own), "r"(old + (a & ~1u)) : "memory");
  asm volatile("atom.acquire.cta.add.u32 %0, [%1], %0;" : "+r"(old) : "l"(own) : "memory");
}
