// Integer intrinsics: bit counts, SIMD in a word, dynamic programming and dot products.
#include <cuda_runtime.h>
#include "digest.h"

DIGESTED(bits, 5) {
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1), c = rec::u32(in, 2);
  const unsigned long long w = rec::u64(in, 0), v = rec::u64(in, 1);
  // The types of the results show in what follows them.
  put(__popc(a) - 40 < 0, __popcll(w) - 70 < 0, __umul24(a, b) >> 4, __ffs(a) - 40 < 0,
      __clz(a) - 40 < 0);
  put(__sad(a, b, c), __popc(a), __popcll(w), __ffs(a), __ffsll(w), __ffs((long)w),
      __ffsll((size_t)w));
  // HIP's own.
  put(__clz(a), __clzll(w), __mul24(a, b), __brev(a), __brevll(w), __mulhi(a, b), __umulhi(a, b),
      __mul64hi(w, v), __umul64hi(w, v));
  put(__fns(a, b % 32, (int)c % 8), __usad(a, b, c), __rhadd(a, b), __uhadd(a, b), __urhadd(a, b),
      __byte_perm(a, b, c));
  put(__funnelshift_l(a, b, c % 40), __funnelshift_lc(a, b, c % 40), __funnelshift_r(a, b, c % 40),
      __funnelshift_rc(a, b, c % 40));
}

DIGESTED(lanes, 5) {
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1);
  put(__vadd2(a, b), __vadd4(a, b), __vsub2(a, b), __vsub4(a, b), __vhaddu2(a, b), __vhaddu4(a, b),
      __vavgs2(a, b), __vavgs4(a, b), __vavgu2(a, b), __vavgu4(a, b));
  put(__vaddss2(a, b), __vaddss4(a, b), __vaddus2(a, b), __vaddus4(a, b), __vsubss2(a, b),
      __vsubss4(a, b), __vsubus2(a, b), __vsubus4(a, b));
  put(__vabsdiffs2(a, b), __vabsdiffs4(a, b), __vabsdiffu2(a, b), __vabsdiffu4(a, b),
      __vsads2(a, b), __vsads4(a, b), __vsadu2(a, b), __vsadu4(a, b));
  put(__vmaxs2(a, b), __vmaxs4(a, b), __vmaxu2(a, b), __vmaxu4(a, b), __vmins2(a, b),
      __vmins4(a, b), __vminu2(a, b), __vminu4(a, b));
  put(__vneg2(a), __vneg4(a), __vnegss2(a), __vnegss4(a), __vabs2(a), __vabs4(a), __vabsss2(a),
      __vabsss4(a));
}

DIGESTED(lane_comparisons, 4) {
  // Some lanes are equal.
  const unsigned a = rec::u32(in, 0), same = 0xffffu << (rec::u32(in, 2) & 24);
  const unsigned b = (a & same) | (rec::u32(in, 1) & ~same);
  put(__vseteq2(a, b), __vsetne2(a, b), __vsetlts2(a, b), __vsetltu2(a, b), __vsetles2(a, b),
      __vsetleu2(a, b), __vsetgts2(a, b), __vsetgtu2(a, b), __vsetges2(a, b), __vsetgeu2(a, b));
  put(__vseteq4(a, b), __vsetne4(a, b), __vsetlts4(a, b), __vsetltu4(a, b), __vsetles4(a, b),
      __vsetleu4(a, b), __vsetgts4(a, b), __vsetgtu4(a, b), __vsetges4(a, b), __vsetgeu4(a, b));
  put(__vcmpeq2(a, b), __vcmpne2(a, b), __vcmplts2(a, b), __vcmpltu2(a, b), __vcmples2(a, b),
      __vcmpleu2(a, b), __vcmpgts2(a, b), __vcmpgtu2(a, b), __vcmpges2(a, b), __vcmpgeu2(a, b));
  put(__vcmpeq4(a, b), __vcmpne4(a, b), __vcmplts4(a, b), __vcmpltu4(a, b), __vcmples4(a, b),
      __vcmpleu4(a, b), __vcmpgts4(a, b), __vcmpgtu4(a, b), __vcmpges4(a, b), __vcmpgeu4(a, b));
}

DIGESTED(dynamic_programming, 6) {
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1), c = rec::u32(in, 2);
  bool won[6];
  put(__vimax3_s32(a, b, c), __vimax3_u32(a, b, c), __vimax3_s16x2(a, b, c),
      __vimax3_u16x2(a, b, c), __vimax3_s32_relu(a, b, c), __vimax3_s16x2_relu(a, b, c),
      __viaddmax_s32(a, b, c), __viaddmax_u32(a, b, c), __viaddmax_s16x2(a, b, c),
      __viaddmax_u16x2(a, b, c), __viaddmax_s32_relu(a, b, c), __viaddmax_s16x2_relu(a, b, c));
  put(__vimax_s32_relu(a, b), __vimax_s16x2_relu(a, b), __vibmax_s32(a, b, won),
      __vibmax_u32(a, b, won + 1), __vibmax_s16x2(a, b, won + 2, won + 3),
      __vibmax_u16x2(a, b, won + 4, won + 5));
  put(won[0], won[1], won[2], won[3], won[4], won[5]);
  put(__vimin3_s32(a, b, c), __vimin3_u32(a, b, c), __vimin3_s16x2(a, b, c),
      __vimin3_u16x2(a, b, c), __vimin3_s32_relu(a, b, c), __vimin3_s16x2_relu(a, b, c),
      __viaddmin_s32(a, b, c), __viaddmin_u32(a, b, c), __viaddmin_s16x2(a, b, c),
      __viaddmin_u16x2(a, b, c), __viaddmin_s32_relu(a, b, c), __viaddmin_s16x2_relu(a, b, c));
  put(__vimin_s32_relu(a, b), __vimin_s16x2_relu(a, b), __vibmin_s32(a, b, won),
      __vibmin_u32(a, b, won + 1), __vibmin_s16x2(a, b, won + 2, won + 3),
      __vibmin_u16x2(a, b, won + 4, won + 5));
  put(won[0], won[1], won[2], won[3], won[4], won[5]);
}

DIGESTED(dot_products, 3) {
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1), c = rec::u32(in, 2);
  put(__dp4a(a, b, c), __dp4a((int)a, (int)b, (int)c),
      __dp4a(rec::as<char4>(a), rec::as<char4>(b), (int)c),
      __dp4a(rec::as<uchar4>(a), rec::as<uchar4>(b), c));
  put(__dp2a_lo(a, b, c), __dp2a_lo((int)a, (int)b, (int)c),
      __dp2a_lo(rec::as<short2>(a), rec::as<char4>(b), (int)c),
      __dp2a_lo(rec::as<ushort2>(a), rec::as<uchar4>(b), c));
  put(__dp2a_hi(a, b, c), __dp2a_hi((int)a, (int)b, (int)c),
      __dp2a_hi(rec::as<short2>(a), rec::as<char4>(b), (int)c),
      __dp2a_hi(rec::as<ushort2>(a), rec::as<uchar4>(b), c));
}

DIGESTED(integer_extremes, 2) {
  const unsigned a = rec::u32(in, 0), b = rec::u32(in, 1);
  const unsigned long long w = rec::u64(in, 0), v = rec::u64(in, 1);
  put(min(a, b), min(a, (int)b), min((int)a, b), min((size_t)w, (long)v), min((long)w, (long)v),
      min((long long)w, v), umin(a, b), llmin(w, v), ullmin(w, v));
  put(max(a, b), max(a, (int)b), max((int)a, b), max((size_t)w, (long)v), max((long)w, (long)v),
      max((long long)w, v), umax(a, b), llmax(w, v), ullmax(w, v));
}
