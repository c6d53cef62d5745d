// __half and bfloat16: conversions, comparisons and arithmetic. Conversions of 8-bit floats.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include "digest.h"

namespace rec {
RECORDED_HELPER unsigned canonical(Canonical, __half value) {
  return __hisnan(value) ? 0x7fff : as<unsigned short>(value);
}
RECORDED_HELPER unsigned canonical(Canonical, __nv_bfloat16 value) {
  return __hisnan(value) ? 0x7fff : as<unsigned short>(value);
}
RECORDED_HELPER unsigned canonical(Canonical tag, __half2 pair) {
  return canonical(tag, pair.x) | canonical(tag, pair.y) << 16;
}
RECORDED_HELPER unsigned canonical(Canonical tag, __nv_bfloat162 pair) {
  return canonical(tag, pair.x) | canonical(tag, pair.y) << 16;
}
} // namespace rec

template <class Pair, class Put> RECORDED_HELPER void compare(Put &put, Pair a, Pair b) {
  const auto x = a.x, y = b.x;
  put(__heq(x, y), __hne(x, y), __hle(x, y), __hge(x, y), __hlt(x, y), __hgt(x, y), __hequ(x, y),
      __hneu(x, y), __hleu(x, y), __hgeu(x, y), __hltu(x, y), __hgtu(x, y));
  put(__heq2(a, b), __hne2(a, b), __hle2(a, b), __hge2(a, b), __hlt2(a, b), __hgt2(a, b),
      __hequ2(a, b), __hneu2(a, b), __hleu2(a, b), __hgeu2(a, b), __hltu2(a, b), __hgtu2(a, b));
  put(__hbeq2(a, b), __hbne2(a, b), __hble2(a, b), __hbge2(a, b), __hblt2(a, b), __hbgt2(a, b),
      __hbequ2(a, b), __hbneu2(a, b), __hbleu2(a, b), __hbgeu2(a, b), __hbltu2(a, b),
      __hbgtu2(a, b));
  put(__heq2_mask(a, b), __hne2_mask(a, b), __hle2_mask(a, b), __hge2_mask(a, b),
      __hlt2_mask(a, b), __hgt2_mask(a, b), __hequ2_mask(a, b), __hneu2_mask(a, b),
      __hleu2_mask(a, b), __hgeu2_mask(a, b), __hltu2_mask(a, b), __hgtu2_mask(a, b));
  put(x == y, x != y, x < y, x <= y, x > y, x >= y, a == b, a != b, a < b, a <= b, a > b, a >= b);
  put(__hisinf(x), __hisnan(x), __hisnan2(a));
  put(__hmax(x, y), __hmin(x, y), __hmax_nan(x, y), __hmin_nan(x, y), __hmax2(a, b), __hmin2(a, b),
      __hmax2_nan(a, b), __hmin2_nan(a, b));
}

template <class Pair, class Put> RECORDED_HELPER void compute(Put &put, Pair a, Pair b, Pair c) {
  const auto x = a.x, y = b.x, z = c.x;
  put(__hadd_rn(x, y), __hadd_sat(x, y), __hsub_rn(x, y), __hsub_sat(x, y), __hmul_rn(x, y),
      __hmul_sat(x, y));
  put(__hadd2_rn(a, b), __hadd2_sat(a, b), __hsub2_rn(a, b), __hsub2_sat(a, b), __hmul2_rn(a, b),
      __hmul2_sat(a, b));
  put(__hadd_rn(__hmul_rn(x, y), z), __hsub2_rn(__hmul2_rn(a, b), c));
  put(__hfma_sat(x, y, z), __hfma_relu(x, y, z), __hfma2_sat(a, b, c), __hfma2_relu(a, b, c));
  put(__hcmadd(a, b, c));
  put(__hfma(x, y, z), __hfma2(a, b, c));
  put(__hneg(x), __habs(x), __hneg2(a), __habs2(a), hceil(x), hfloor(x), hrint(x), htrunc(x));
}

DIGESTED(half_comparisons, 7) {
  compare(put, rec::as<__half2>(rec::halves(in, 0)),
          rec::as<__half2>(rec::halves(in, 1)));
}

DIGESTED(half_arithmetic, 7) {
  compute(put, rec::as<__half2>(rec::halves(in, 0)),
          rec::as<__half2>(rec::halves(in, 1)), rec::as<__half2>(rec::halves(in, 2)));
}

DIGESTED(half_conversions, 8) {
  const __half h = rec::as<__half>(rec::halves(in, 0));
  const unsigned a = rec::u32(in, 0) >> rec::u32(in, 2) % 2 * 15;
  const unsigned long long w = rec::u64(in, 0);
  const float f = rec::f32(in, 0);
  put(__half2char_rz(h), __half2uchar_rz(h), __half2short_rn(h), __half2short_rz(h),
      __half2short_rd(h), __half2short_ru(h), __half2ushort_rn(h), __half2ushort_rz(h),
      __half2ushort_rd(h), __half2ushort_ru(h));
  put(__half2int_rn(h), __half2int_rz(h), __half2int_rd(h), __half2int_ru(h), __half2uint_rn(h),
      __half2uint_rz(h), __half2uint_rd(h), __half2uint_ru(h));
  put(__half2ll_rn(h), __half2ll_rz(h), __half2ll_rd(h), __half2ll_ru(h), __half2ull_rn(h),
      __half2ull_rz(h), __half2ull_rd(h), __half2ull_ru(h));
  put(__short2half_rn(a), __short2half_rz(a), __short2half_rd(a), __short2half_ru(a),
      __ushort2half_rn(a), __ushort2half_rz(a), __ushort2half_rd(a), __ushort2half_ru(a));
  put(__int2half_rn(a), __int2half_rz(a), __int2half_rd(a), __int2half_ru(a), __uint2half_rn(a),
      __uint2half_rz(a), __uint2half_rd(a), __uint2half_ru(a));
  put(__ll2half_rn(w), __ll2half_rz(w), __ll2half_rd(w), __ll2half_ru(w), __ull2half_rn(w),
      __ull2half_rz(w), __ull2half_rd(w), __ull2half_ru(w));
  put(__float2half_rn(f), __float2half_rz(f), __float2half_rd(f), __float2half_ru(f),
      __float2half2_rn(f), __floats2half2_rn(f, -f));
  // The last two lie beside a tie that rounding through float would land on.
  put(__double2half(rec::f64(in, 0)), __double2half(f),
      __double2half((1 + (a % 8 * 2 + 1) / 2048.0) + 1e-12),
      __double2half((1 + (a % 8 * 2 + 1) / 2048.0) - 1e-12));
}

DIGESTED(bfloat16_comparisons, 7) {
  compare(put, rec::as<__nv_bfloat162>(rec::bfloats(in, 0)),
          rec::as<__nv_bfloat162>(rec::bfloats(in, 1)));
}

DIGESTED(bfloat16_arithmetic, 7) {
  compute(put, rec::as<__nv_bfloat162>(rec::bfloats(in, 0)),
          rec::as<__nv_bfloat162>(rec::bfloats(in, 1)), rec::as<__nv_bfloat162>(rec::bfloats(in, 2)));
}

DIGESTED(bfloat16_conversions, 8) {
  const __nv_bfloat16 h = rec::as<__nv_bfloat16>(rec::bfloats(in, 0));
  const unsigned a = rec::u32(in, 0) >> rec::u32(in, 2) % 2 * 15;
  const unsigned long long w = rec::u64(in, 0);
  const float f = rec::f32(in, 0);
  put(__bfloat162char_rz(h), __bfloat162uchar_rz(h), __bfloat162short_rn(h),
      __bfloat162short_rz(h), __bfloat162short_rd(h), __bfloat162short_ru(h),
      __bfloat162ushort_rn(h), __bfloat162ushort_rz(h), __bfloat162ushort_rd(h),
      __bfloat162ushort_ru(h));
  put(__bfloat162int_rn(h), __bfloat162int_rz(h), __bfloat162int_rd(h), __bfloat162int_ru(h),
      __bfloat162uint_rn(h), __bfloat162uint_rz(h), __bfloat162uint_rd(h), __bfloat162uint_ru(h));
  put(__bfloat162ll_rn(h), __bfloat162ll_rz(h), __bfloat162ll_rd(h), __bfloat162ll_ru(h),
      __bfloat162ull_rn(h), __bfloat162ull_rz(h), __bfloat162ull_rd(h), __bfloat162ull_ru(h));
  put(__short2bfloat16_rn(a), __short2bfloat16_rz(a), __short2bfloat16_rd(a),
      __short2bfloat16_ru(a), __ushort2bfloat16_rn(a), __ushort2bfloat16_rz(a),
      __ushort2bfloat16_rd(a), __ushort2bfloat16_ru(a));
  put(__int2bfloat16_rn(a), __int2bfloat16_rz(a), __int2bfloat16_rd(a), __int2bfloat16_ru(a),
      __uint2bfloat16_rn(a), __uint2bfloat16_rz(a), __uint2bfloat16_rd(a), __uint2bfloat16_ru(a));
  put(__ll2bfloat16_rn(w), __ll2bfloat16_rz(w), __ll2bfloat16_rd(w), __ll2bfloat16_ru(w),
      __ull2bfloat16_rn(w), __ull2bfloat16_rz(w), __ull2bfloat16_rd(w), __ull2bfloat16_ru(w));
  put(__float2bfloat16_rn(f), __float2bfloat16_rz(f), __float2bfloat16_rd(f),
      __float2bfloat16_ru(f), __float2bfloat162_rn(f), __floats2bfloat162_rn(f, -f));
  // The last two lie beside a tie that rounding through float would land on.
  put(__double2bfloat16(rec::f64(in, 0)), __double2bfloat16(f),
      __double2bfloat16((1 + (a % 8 * 2 + 1) / 256.0) + 1e-12),
      __double2bfloat16((1 + (a % 8 * 2 + 1) / 256.0) - 1e-12));
}

template <class Pair> RECORDED_HELPER int tangents(unsigned *out, int row, Pair pair) {
  row = rec::put(out, row, htanh(pair.x));
  row = rec::put(out, row, htanh_approx(pair.x));
  row = rec::put(out, row, h2tanh(pair).y);
  return rec::put(out, row, h2tanh_approx(pair).y);
}

RECORDED_NEAR(hyperbolic_tangents, 2, 8, 16) {
  const float value = rec::id() * 0.375f + 0.25f;
  int row = tangents(out, 0, __floats2half2_rn(value, -value));
  tangents(out, row, make_bfloat162(__float2bfloat16(value), __float2bfloat16(-value)));
}

RECORDED_HELPER unsigned one_nan(unsigned code, __nv_fp8_interpretation_t kind) {
  return (code & 0x7f) > (kind == __NV_E4M3 ? 0x7e : 0x7c) ? 0x7f : code & 0xff;
}

DIGESTED(fp8_conversions, 3) {
  const auto kind = rec::id() & 32 ? __NV_E4M3 : __NV_E5M2;
  const auto limit = rec::u32(in, 3) & 1 ? __NV_NOSAT : __NV_SATFINITE;
  const float2 f = make_float2(rec::f32(in, 0), rec::f32(in, 1));
  const double2 d = make_double2(rec::f64(in, 0), rec::f64(in, 1));
  const __half2 h = rec::as<__half2>(rec::halves(in, 0));
  const __nv_bfloat162 b = rec::as<__nv_bfloat162>(rec::bfloats(in, 0));
  const auto codes = [kind](unsigned bits) {
    return one_nan(bits, kind) | one_nan(bits >> 8, kind) << 8;
  };
  put(codes(__nv_cvt_float_to_fp8(f.x, limit, kind)),
      codes(__nv_cvt_double_to_fp8(d.x, limit, kind)),
      codes(__nv_cvt_halfraw_to_fp8(h.x, limit, kind)),
      codes(__nv_cvt_bfloat16raw_to_fp8(b.x, limit, kind)));
  put(codes(__nv_cvt_float2_to_fp8x2(f, limit, kind)),
      codes(__nv_cvt_double2_to_fp8x2(d, limit, kind)),
      codes(__nv_cvt_halfraw2_to_fp8x2(h, limit, kind)),
      codes(__nv_cvt_bfloat16raw2_to_fp8x2(b, limit, kind)));
  put(__half(__nv_cvt_fp8_to_halfraw(rec::u32(in, 0), kind)),
      __half2(__nv_cvt_fp8x2_to_halfraw2(rec::u32(in, 1), kind)));
}
