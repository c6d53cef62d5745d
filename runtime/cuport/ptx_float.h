// SPDX-License-Identifier: MIT
// PTX's arithmetic on f32 and f64, and conversions. With a rounding modifier an operation is exact
// and never fused; without one the compiler may fuse it, as ptxas may.
#ifndef CUPORT_PTX_FLOAT_H
#define CUPORT_PTX_FLOAT_H

#include "convert.h"
#include "directed.h"
#include "nearest.h"
#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

namespace detail {

template <Modifier... how> CUPORT_DEVICE double flushed(double value) { return value; }
template <Modifier... how> CUPORT_DEVICE float flushed(float value) {
  const unsigned bits = same_bits<unsigned>(value);
  return has<how...>(ftz) && !(bits & 0x7f800000) ? same_bits<float>(bits & 0x80000000) : value;
}

template <Modifier... how, class Real> CUPORT_DEVICE Real finished(Real value) {
  value = flushed<how...>(value);
  return !has<how...>(sat) ? value : value > 1 ? 1 : value > 0 ? value : 0;
}

// `name` picks among the four roundings of an operation.
#define CUPORT_PTX_ROUNDINGS(name, Real, stem, nearest)                                            \
  template <Modifier... how, class... Rest> CUPORT_DEVICE Real name(Real first, Rest... rest) {    \
    return has<how...>(rz)   ? cuport::stem##_rz(first, rest...)                                   \
           : has<how...>(rm) ? cuport::stem##_rd(first, rest...)                                   \
           : has<how...>(rp) ? cuport::stem##_ru(first, rest...)                                   \
                             : nearest(first, rest...);                                            \
  }
CUPORT_PTX_ROUNDINGS(sum, float, fadd, cuport::fadd_rn)
CUPORT_PTX_ROUNDINGS(sum, double, dadd, cuport::dadd_rn)
CUPORT_PTX_ROUNDINGS(product, float, fmul, cuport::fmul_rn)
CUPORT_PTX_ROUNDINGS(product, double, dmul, cuport::dmul_rn)
CUPORT_PTX_ROUNDINGS(ratio, float, fdiv, cuport::fdiv_rn)
CUPORT_PTX_ROUNDINGS(ratio, double, ddiv, __ddiv_rn)
CUPORT_PTX_ROUNDINGS(root, float, fsqrt, cuport::fsqrt_rn)
CUPORT_PTX_ROUNDINGS(root, double, dsqrt, __dsqrt_rn)
CUPORT_PTX_ROUNDINGS(fused, float, fmaf, __fmaf_rn)
CUPORT_PTX_ROUNDINGS(fused, double, fma, __fma_rn)
#undef CUPORT_PTX_ROUNDINGS

template <Modifier... how> CUPORT_HOST_DEVICE constexpr bool is_rounded() {
  return has<how...>(rn) || has<how...>(rz) || has<how...>(rm) || has<how...>(rp);
}

} // namespace detail

#define CUPORT_PTX_UNARY(name, ...)                                                                \
  template <class Real, Modifier... how> CUPORT_DEVICE Reg<Real> name(Reg<Real> source) {          \
    const Real one = detail::flushed<how...>(source.value);                                        \
    return detail::finished<how...>(Real(__VA_ARGS__));                                            \
  }
#define CUPORT_PTX_BINARY(name, ...)                                                               \
  template <class Real, Modifier... how>                                                           \
  CUPORT_DEVICE Reg<Real> name(Reg<Real> first, Reg<Real> second) {                                \
    const Real one = detail::flushed<how...>(first.value),                                         \
               two = detail::flushed<how...>(second.value);                                        \
    return detail::finished<how...>(Real(__VA_ARGS__));                                            \
  }

// AMD's approximate instructions flush denormals, so they serve only where .ftz allows that.
#ifdef CUPORT_AMD
#define CUPORT_PTX_FAST(builtin, ...)                                                              \
  (has<how...>(ftz) && !detail::is_rounded<how...>() && sizeof(Real) == 4                          \
       ? Real(__builtin_amdgcn_##builtin(float(one)))                                              \
       : Real(__VA_ARGS__))
#else
#define CUPORT_PTX_FAST(builtin, ...) __VA_ARGS__
#endif

CUPORT_PTX_BINARY(real_add,
                  detail::is_rounded<how...>() ? detail::sum<how...>(one, two) : one + two)
CUPORT_PTX_BINARY(real_sub,
                  detail::is_rounded<how...>() ? detail::sum<how...>(one, -two) : one - two)
CUPORT_PTX_BINARY(real_mul,
                  detail::is_rounded<how...>() ? detail::product<how...>(one, two) : one *two)
CUPORT_PTX_BINARY(real_div,
                  detail::is_rounded<how...>() ? detail::ratio<how...>(one, two) : one / two)
CUPORT_PTX_BINARY(real_min, (::fmin)(one, two))
CUPORT_PTX_BINARY(real_max, (::fmax)(one, two))
CUPORT_PTX_BINARY(real_copysign, (::copysign)(two, one))
CUPORT_PTX_UNARY(real_neg, -one)
CUPORT_PTX_UNARY(real_abs, (::fabs)(one))
CUPORT_PTX_UNARY(real_rcp,
                 CUPORT_PTX_FAST(rcpf, has<how...>(approx) ? 1 / one
                                                           : detail::ratio<how...>(Real(1), one)))
CUPORT_PTX_UNARY(real_sqrt, CUPORT_PTX_FAST(sqrtf, has<how...>(approx) ? (::sqrt)(one)
                                                                       : detail::root<how...>(one)))
CUPORT_PTX_UNARY(real_rsqrt, CUPORT_PTX_FAST(rsqf, sizeof(Real) == 4 ? (::rsqrtf)(float(one))
                                                                     : (::rsqrt)(double(one))))
CUPORT_PTX_UNARY(real_ex2, CUPORT_PTX_FAST(exp2f, (::exp2f)(one)))
CUPORT_PTX_UNARY(real_lg2, CUPORT_PTX_FAST(logf, (::log2f)(one)))
CUPORT_PTX_UNARY(real_sin, __sinf(one))
CUPORT_PTX_UNARY(real_cos, __cosf(one))
CUPORT_PTX_UNARY(real_tanh, (::tanhf)(one))

#undef CUPORT_PTX_FAST
#undef CUPORT_PTX_BINARY
#undef CUPORT_PTX_UNARY

template <class Real, Modifier... how>
CUPORT_DEVICE Reg<Real> real_fma(Reg<Real> first, Reg<Real> second, Reg<Real> addend) {
  using detail::flushed;
  return detail::finished<how...>(detail::fused<how...>(
      flushed<how...>(first.value), flushed<how...>(second.value), flushed<how...>(addend.value)));
}

namespace detail {

template <Modifier... how, class Real> CUPORT_DEVICE Real integral(Real value) {
  value = flushed<how...>(value);
  return has<how...>(rni)   ? (::rint)(value)
         : has<how...>(rzi) ? (::trunc)(value)
         : has<how...>(rmi) ? (::floor)(value)
         : has<how...>(rpi) ? (::ceil)(value)
                            : value;
}

// A double NaN gives the top bit alone, at any width.
#define CUPORT_PTX_TO_INTEGER(Real)                                                                \
  template <class Integer> CUPORT_DEVICE Integer to_integer(Real value) {                          \
    const bool has_sign = std::is_signed<Integer>::value;                                          \
    if (sizeof(Real) == 8 && value != value)                                                       \
      return Integer(1ULL << (width<Integer>() - 1));                                              \
    if (sizeof(Integer) == 8)                                                                      \
      return has_sign ? Integer(cuport::Real##2ll_rz(value))                                       \
                      : Integer(cuport::Real##2ull_rz(value));                                     \
    return has_sign ? clamped<Integer>(cuport::Real##2int_rz(value))                               \
                    : clamped<Integer>(cuport::Real##2uint_rz(value));                             \
  }
CUPORT_PTX_TO_INTEGER(float)
CUPORT_PTX_TO_INTEGER(double)
#undef CUPORT_PTX_TO_INTEGER

// The last two arguments say whether the target and the source are integers.
template <class Target, Modifier... how, class Source>
CUPORT_DEVICE Target convert(Source value, std::true_type, std::false_type) {
  return to_integer<Target>(integral<how...>(value));
}

template <class Target, Modifier... how, class Source>
CUPORT_DEVICE Target convert(Source value, std::false_type, std::true_type) {
  return finished<how...>(Target(value));
}

template <class Target, Modifier... how, class Source>
CUPORT_DEVICE Target convert(Source value, std::false_type, std::false_type) {
  return finished<how...>(has<how...>(rz)   ? Target(__double2float_rz(value))
                          : has<how...>(rm) ? Target(__double2float_rd(value))
                          : has<how...>(rp) ? Target(__double2float_ru(value))
                                            : Target(integral<how...>(value)));
}

} // namespace detail

template <class Target, class Source, Modifier... how>
CUPORT_DEVICE Reg<Target> cvt(Reg<Source> source) {
  return detail::convert<Target, how...>(source.value, std::is_integral<Target>(),
                                         std::is_integral<Source>());
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
