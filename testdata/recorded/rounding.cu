// Float and double arithmetic in each rounding mode, and conversions.
#include <cuda_runtime.h>
#include "digest.h"

DIGESTED(float_arithmetic, 10) {
  const float a = rec::f32(in, 0), b = rec::f32(in, 1), c = rec::f32(in, 2);
  put(__fadd_rn(a, b), __fadd_rz(a, b), __fadd_rd(a, b), __fadd_ru(a, b));
  put(__fsub_rn(a, b), __fsub_rz(a, b), __fsub_rd(a, b), __fsub_ru(a, b));
  put(__fmul_rn(a, b), __fmul_rz(a, b), __fmul_rd(a, b), __fmul_ru(a, b));
  put(__fdiv_rn(a, b), __fdiv_rz(a, b), __fdiv_rd(a, b), __fdiv_ru(a, b));
  put(__frcp_rn(a), __frcp_rz(a), __frcp_rd(a), __frcp_ru(a));
  put(__fsqrt_rn(a), __fsqrt_rz(a), __fsqrt_rd(a), __fsqrt_ru(a));
  put(__fmaf_rn(a, b, c), __fmaf_rz(a, b, c), __fmaf_rd(a, b, c), __fmaf_ru(a, b, c));
  put(__fmaf_ieee_rn(a, b, -__fmul_rn(a, b)), __fmaf_ieee_rz(a, b, -__fmul_rn(a, b)),
      __fmaf_ieee_rd(a, b, -__fmul_rn(a, b)), __fmaf_ieee_ru(a, b, -__fmul_rn(a, b)));
  put(__frsqrt_rn(a), __saturatef(a));
  // Fused, each would give the product's rounding error.
  put(__fadd_rn(__fmul_rn(a, b), -__fmul_rz(a, b)), __fsub_rn(a * c, __fmul_rz(a, c)),
      __fmul_rn(b, c) - __fmul_rz(b, c));
}

DIGESTED(double_arithmetic, 9) {
  const double a = rec::f64(in, 0), b = rec::f64(in, 1), c = rec::f64(in, 2);
  put(__dadd_rn(a, b), __dadd_rz(a, b), __dadd_rd(a, b), __dadd_ru(a, b));
  put(__dsub_rn(a, b), __dsub_rz(a, b), __dsub_rd(a, b), __dsub_ru(a, b));
  put(__dmul_rn(a, b), __dmul_rz(a, b), __dmul_rd(a, b), __dmul_ru(a, b));
  put(__ddiv_rn(a, b), __ddiv_rz(a, b), __ddiv_rd(a, b), __ddiv_ru(a, b));
  put(__drcp_rn(a), __drcp_rz(a), __drcp_rd(a), __drcp_ru(a));
  put(__dsqrt_rn(a), __dsqrt_rz(a), __dsqrt_rd(a), __dsqrt_ru(a));
  put(__fma_rn(a, b, c), __fma_rz(a, b, c), __fma_rd(a, b, c), __fma_ru(a, b, c));
  put(__fma_rn(a, b, -__dmul_rn(a, b)), __fma_rz(a, b, -__dmul_rn(a, b)),
      __fma_rd(a, b, -__dmul_rn(a, b)), __fma_ru(a, b, -__dmul_rn(a, b)));
  put(__dadd_rn(__dmul_rn(a, b), -__dmul_rz(a, b)), __dsub_rn(a * c, __dmul_rz(a, c)));
}

DIGESTED(conversions, 9) {
  const float f = rec::f32(in, 0);
  const double d = rec::f64(in, 0);
  put(__float2int_rn(f), __float2int_rz(f), __float2int_rd(f), __float2int_ru(f));
  put(__float2uint_rn(f), __float2uint_rz(f), __float2uint_rd(f), __float2uint_ru(f));
  put(__float2ll_rn(f), __float2ll_rz(f), __float2ll_rd(f), __float2ll_ru(f));
  put(__float2ull_rn(f), __float2ull_rz(f), __float2ull_rd(f), __float2ull_ru(f));
  put(__double2int_rn(d), __double2int_rz(d), __double2int_rd(d), __double2int_ru(d));
  put(__double2uint_rn(d), __double2uint_rz(d), __double2uint_rd(d), __double2uint_ru(d));
  put(__double2ll_rn(d), __double2ll_rz(d), __double2ll_rd(d), __double2ll_ru(d));
  put(__double2ull_rn(d), __double2ull_rz(d), __double2ull_rd(d), __double2ull_ru(d));
  // The compiler works these out.
  put(__float2uint_rn(-5.0f), __float2int_rn(1e20f), __double2ll_rz(-1e30));
}

DIGESTED(conversions_of_hip, 4) {
  const unsigned a = rec::u32(in, 0);
  const unsigned long long w = rec::u64(in, 0);
  put(__int2float_rn(a), __int2float_rz(a), __int2float_rd(a), __int2float_ru(a),
      __uint2float_rn(a), __uint2float_rz(a), __uint2float_rd(a), __uint2float_ru(a));
  put(__ll2float_rn(w), __ll2float_rz(w), __ll2float_rd(w), __ll2float_ru(w), __ull2float_rn(w),
      __ull2float_rz(w), __ull2float_rd(w), __ull2float_ru(w));
  put(__ll2double_rn(w), __ll2double_rz(w), __ll2double_rd(w), __ll2double_ru(w),
      __ull2double_rn(w), __ull2double_rz(w), __ull2double_rd(w), __ull2double_ru(w));
  put(__double2float_rn(rec::f64(in, 0)), __double2float_rz(rec::f64(in, 0)),
      __double2float_rd(rec::f64(in, 0)), __double2float_ru(rec::f64(in, 0)));
}

DIGESTED(real_extremes, 1) {
  const float f = rec::f32(in, 0), g = rec::f32(in, 1);
  const double d = rec::f64(in, 1);
  put(min(f, g), min(f, d), min(d, f), max(f, g), max(f, d), max(d, f));
}

RECORDED_NEAR(bessel, 32, 2, 32) {
  const int order = rec::id() - 1;
  rec::put(out, 0, (float)jn(order, -7.25));
  rec::put(out, 1, jnf(order / 2, 1.5f));
}
