// SPDX-License-Identifier: MIT
// CUDA's 8-bit floating-point types, E4M3 and E5M2, converted in software. ROCm 6's own turn some
// tiny numbers into large ones, round wrongly near the largest value, lose E5M2's infinity, and are
// missing from device code for gfx942. Everything rests on encode and decode.
#ifndef CUPORT_FP8_H
#define CUPORT_FP8_H

#include "detail/arithmetic/limits.h"

#if defined(__cplusplus) && defined(CUPORT_AMD)
extern "C++" {
#include <cmath>
#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>
#include <limits>
#include <type_traits>

namespace cuport {
using nv_fp8_storage_t = unsigned char;
using nv_fp8x2_storage_t = unsigned short;
using nv_fp8x4_storage_t = unsigned;
enum nv_saturation_t { NV_NOSAT, NV_SATFINITE };
enum nv_fp8_interpretation_t { NV_E4M3, NV_E5M2 };

namespace fp8 {
using format = nv_fp8_interpretation_t;
constexpr int mantissa_bits(format kind) { return kind == NV_E4M3 ? 3 : 2; }
constexpr int least_exponent(format kind) { return kind == NV_E4M3 ? -6 : -14; }
// The next code is E4M3's NaN and E5M2's infinity.
constexpr int largest_code(format kind) { return kind == NV_E4M3 ? 0x7e : 0x7b; }

// Rounding once needs a double to stay one. Half types, raw or not, and integers go through float.
constexpr double widen(double value) { return value; }
template <class Number> CUPORT_HOST_DEVICE float widen(Number value) { return float(value); }
CUPORT_HOST_DEVICE float widen(__half_raw value) { return __half2float(value); }
CUPORT_HOST_DEVICE float from_bfloat_bits(unsigned bits) {
  return __builtin_bit_cast(float, bits << 16);
}

template <class Real>
CUPORT_HOST_DEVICE unsigned encode(Real value, nv_saturation_t limit, format kind) {
  if (__builtin_isnan(value))
    return 0x7f;
  const Real size = std::fmin(std::fabs(value), Real(1 << 20));
  const int own_exponent = size > 0 ? std::ilogb(size) : least_exponent(kind);
  const int exponent = own_exponent > least_exponent(kind) ? own_exponent : least_exponent(kind);
  // A normal number's leading one adds the one that its exponent field is short of.
  const int steps = int(std::rint(std::ldexp(size, mantissa_bits(kind) - exponent)));
  const int code = ((exponent - least_exponent(kind)) << mantissa_bits(kind)) + steps;
  const int ceiling = largest_code(kind) + (limit == NV_NOSAT);
  return (__builtin_signbit(value) ? 0x80 : 0) | (code < ceiling ? code : ceiling);
}

template <class Pair>
CUPORT_HOST_DEVICE unsigned encode_pair(Pair pair, nv_saturation_t limit, format kind) {
  return encode(widen(pair.x), limit, kind) | encode(widen(pair.y), limit, kind) << 8;
}

// Reads the low byte.
CUPORT_HOST_DEVICE float decode(unsigned bits, format kind) {
  const int code = bits & 0x7f, field = code >> mantissa_bits(kind);
  const int scaling = field ? field - 1 : 0;
  float size = std::ldexp(float(code - (scaling << mantissa_bits(kind))),
                          scaling + least_exponent(kind) - mantissa_bits(kind));
  if (code > largest_code(kind))
    size = kind == NV_E5M2 && code == 0x7c ? __builtin_inff() : __builtin_nanf("");
  return bits & 0x80 ? -size : size;
}

template <class Number> CUPORT_HOST_DEVICE Number narrow(float value, std::false_type) {
  return Number(value);
}

// To an integer: towards zero and clamped. A NaN gives 0, but the sign bit alone in 64 bits.
template <class Integer> CUPORT_HOST_DEVICE Integer narrow(float value, std::true_type) {
  constexpr Integer least = (std::numeric_limits<Integer>::min)(),
                    most = (std::numeric_limits<Integer>::max)();
  if (__builtin_isnan(value))
    return Integer(1ULL << 63);
  return value <= float(least) ? least : value >= float(most) ? most : Integer(value);
}

template <format Kind> struct one {
  nv_fp8_storage_t __x;
  one() = default;
  template <class Number>
  CUPORT_HOST_DEVICE explicit one(Number value) : __x(encode(widen(value), NV_SATFINITE, Kind)) {}
  CUPORT_HOST_DEVICE explicit operator bool() const { return __x & 0x7f; }
  template <class Number> CUPORT_HOST_DEVICE explicit operator Number() const {
    return narrow<Number>(decode(__x, Kind), std::is_integral<Number>());
  }
};

template <format Kind> struct two {
  nv_fp8x2_storage_t __x;
  two() = default;
  template <class Pair>
  CUPORT_HOST_DEVICE explicit two(Pair pair) : __x(encode_pair(pair, NV_SATFINITE, Kind)) {}
  CUPORT_HOST_DEVICE explicit operator float2() const {
    return make_float2(decode(__x, Kind), decode(__x >> 8, Kind));
  }
  CUPORT_HOST_DEVICE explicit operator __half2() const {
    return __floats2half2_rn(decode(__x, Kind), decode(__x >> 8, Kind));
  }
};

template <format Kind> struct four {
  nv_fp8x4_storage_t __x;
  four() = default;
  template <class Pair>
  CUPORT_HOST_DEVICE explicit four(Pair low, Pair high)
      : __x(encode_pair(low, NV_SATFINITE, Kind) | encode_pair(high, NV_SATFINITE, Kind) << 16) {}
  CUPORT_HOST_DEVICE explicit four(float4 all)
      : four(make_float2(all.x, all.y), make_float2(all.z, all.w)) {}
  CUPORT_HOST_DEVICE explicit four(double4 all)
      : four(make_double2(all.x, all.y), make_double2(all.z, all.w)) {}
  CUPORT_HOST_DEVICE explicit operator float4() const {
    return make_float4(decode(__x, Kind), decode(__x >> 8, Kind), decode(__x >> 16, Kind),
                       decode(__x >> 24, Kind));
  }
};
} // namespace fp8

using nv_fp8_e4m3 = fp8::one<NV_E4M3>;
using nv_fp8_e5m2 = fp8::one<NV_E5M2>;
using nv_fp8x2_e4m3 = fp8::two<NV_E4M3>;
using nv_fp8x2_e5m2 = fp8::two<NV_E5M2>;
using nv_fp8x4_e4m3 = fp8::four<NV_E4M3>;
using nv_fp8x4_e5m2 = fp8::four<NV_E5M2>;

namespace detail {
template <class Real> struct ByteCode {
  static constexpr Real value(unsigned char bits) { return __builtin_bit_cast(Real, bits); }
};
template <>
struct NumericLimits<nv_fp8_e4m3>
    : SmallFloatLimits<nv_fp8_e4m3, ByteCode<nv_fp8_e4m3>, 4, 3, false> {
  // libcu++ does not work out the exponents of these two as the standard does.
  static constexpr int min_exponent = -6, min_exponent10 = -2, max_exponent = 8;
};
template <>
struct NumericLimits<nv_fp8_e5m2> : SmallFloatLimits<nv_fp8_e5m2, ByteCode<nv_fp8_e5m2>, 5, 2> {
  static constexpr int min_exponent = -15, min_exponent10 = -5, max_exponent = 15;
};
} // namespace detail

#define CUPORT_FP8_FROM(name, Source, Result, encoder, operand)                                    \
  CUPORT_HOST_DEVICE Result name(Source value, nv_saturation_t limit,                              \
                                 nv_fp8_interpretation_t kind) {                                   \
    return Result(fp8::encoder(operand, limit, kind));                                             \
  }
CUPORT_FP8_FROM(nv_cvt_float_to_fp8, float, nv_fp8_storage_t, encode, value)
CUPORT_FP8_FROM(nv_cvt_double_to_fp8, double, nv_fp8_storage_t, encode, value)
CUPORT_FP8_FROM(nv_cvt_halfraw_to_fp8, __half_raw, nv_fp8_storage_t, encode, fp8::widen(value))
CUPORT_FP8_FROM(nv_cvt_float2_to_fp8x2, float2, nv_fp8x2_storage_t, encode_pair, value)
CUPORT_FP8_FROM(nv_cvt_double2_to_fp8x2, double2, nv_fp8x2_storage_t, encode_pair, value)
CUPORT_FP8_FROM(nv_cvt_halfraw2_to_fp8x2, __half2_raw, nv_fp8x2_storage_t, encode_pair,
                __half2(value))
#undef CUPORT_FP8_FROM

CUPORT_HOST_DEVICE __half_raw nv_cvt_fp8_to_halfraw(nv_fp8_storage_t bits,
                                                    nv_fp8_interpretation_t kind) {
  return __float2half(fp8::decode(bits, kind));
}
CUPORT_HOST_DEVICE __half2_raw nv_cvt_fp8x2_to_halfraw2(nv_fp8x2_storage_t bits,
                                                        nv_fp8_interpretation_t kind) {
  return __floats2half2_rn(fp8::decode(bits, kind), fp8::decode(bits >> 8, kind));
}
} // namespace cuport

// HIP's bfloat16 header is for its own compiler alone.
#ifdef CUPORT_DEVICE_COMPILER
#include <hip/hip_bf16.h>

namespace cuport {
CUPORT_HOST_DEVICE nv_fp8_storage_t nv_cvt_bfloat16raw_to_fp8(__hip_bfloat16_raw value,
                                                              nv_saturation_t limit,
                                                              nv_fp8_interpretation_t kind) {
  return nv_cvt_float_to_fp8(fp8::from_bfloat_bits(value.x), limit, kind);
}
CUPORT_HOST_DEVICE nv_fp8x2_storage_t nv_cvt_bfloat16raw2_to_fp8x2(__hip_bfloat162_raw value,
                                                                   nv_saturation_t limit,
                                                                   nv_fp8_interpretation_t kind) {
  return nv_cvt_float2_to_fp8x2(
      make_float2(fp8::from_bfloat_bits(value.x), fp8::from_bfloat_bits(value.y)), limit, kind);
}
} // namespace cuport
#endif
}

#elif defined(__cplusplus) && defined(CUPORT_NVIDIA)
#include <cuda_fp8.h>

namespace cuport {
using nv_fp8_storage_t = __nv_fp8_storage_t;
using nv_fp8_e4m3 = __nv_fp8_e4m3;
using nv_fp8_e5m2 = __nv_fp8_e5m2;
using nv_fp8x2_storage_t = __nv_fp8x2_storage_t;
using nv_fp8x2_e4m3 = __nv_fp8x2_e4m3;
using nv_fp8x2_e5m2 = __nv_fp8x2_e5m2;
using nv_fp8x4_storage_t = __nv_fp8x4_storage_t;
using nv_fp8x4_e4m3 = __nv_fp8x4_e4m3;
using nv_fp8x4_e5m2 = __nv_fp8x4_e5m2;
using nv_saturation_t = __nv_saturation_t;
using nv_fp8_interpretation_t = __nv_fp8_interpretation_t;
constexpr auto NV_NOSAT = __NV_NOSAT;
constexpr auto NV_SATFINITE = __NV_SATFINITE;
constexpr auto NV_E4M3 = __NV_E4M3;
constexpr auto NV_E5M2 = __NV_E5M2;

#define CUPORT_FP8_NATIVE(name)                                                                    \
  template <class... Args> CUPORT_HOST_DEVICE auto name(Args... args) { return __##name(args...); }
CUPORT_FP8_NATIVE(nv_cvt_float_to_fp8)
CUPORT_FP8_NATIVE(nv_cvt_double_to_fp8)
CUPORT_FP8_NATIVE(nv_cvt_halfraw_to_fp8)
CUPORT_FP8_NATIVE(nv_cvt_bfloat16raw_to_fp8)
CUPORT_FP8_NATIVE(nv_cvt_float2_to_fp8x2)
CUPORT_FP8_NATIVE(nv_cvt_double2_to_fp8x2)
CUPORT_FP8_NATIVE(nv_cvt_halfraw2_to_fp8x2)
CUPORT_FP8_NATIVE(nv_cvt_bfloat16raw2_to_fp8x2)
CUPORT_FP8_NATIVE(nv_cvt_fp8_to_halfraw)
CUPORT_FP8_NATIVE(nv_cvt_fp8x2_to_halfraw2)
#undef CUPORT_FP8_NATIVE
} // namespace cuport
#endif

#endif
