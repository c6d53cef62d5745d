// SPDX-License-Identifier: MIT
// PTX's f16 and bf16, alone and in pairs. They live in integer registers. Sums and products are
// done in single precision, which is wide enough that rounding twice changes nothing.
#ifndef CUPORT_PTX_HALF_H
#define CUPORT_PTX_HALF_H

#include "fp16.h"
#include "nearest.h"
#include "ptx.h"

#ifdef CUPORT_DEVICE_COMPILER
extern "C++" {
namespace cuport {
namespace ptx {

enum class f16 : unsigned short {};
enum class bf16 : unsigned short {};
enum class f16x2 : unsigned {};
enum class bf16x2 : unsigned {};

namespace detail {

template <class Half> CUPORT_HOST_DEVICE constexpr bool is_bfloat() {
  return std::is_same<Half, bf16>::value || std::is_same<Half, bf16x2>::value;
}

template <class Half> CUPORT_DEVICE __half half_of(Reg<Half> source, unsigned index) {
  return same_bits<__half>((unsigned short)(bits_of(source.value) >> 16 * index));
}

template <class Half> CUPORT_DEVICE float widened(Reg<Half> source, unsigned index) {
  return is_bfloat<Half>() ? from_bits<float>(bits_of(source.value) >> 16 * index << 16)
                           : __half2float(half_of(source, index));
}

template <class Half> CUPORT_DEVICE unsigned narrowed(float value) {
  const unsigned bits = same_bits<unsigned>(value);
  if (value != value)
    return 0x7fff;
  return is_bfloat<Half>() ? (bits + 0x7fff + (bits >> 16 & 1)) >> 16
                           : same_bits<unsigned short>(__float2half_rn(value));
}

template <class Half, class Operation> CUPORT_DEVICE Reg<Half> each_half(Operation operation) {
  return narrowed<Half>(operation(0)) |
         (sizeof(Half) == 4 ? narrowed<Half>(operation(1)) << 16 : 0);
}

} // namespace detail

template <class Target, class Source, Modifier... how>
CUPORT_DEVICE Reg<Target> half_cvt(Reg<Source> source) {
  if (std::is_same<Target, float>::value)
    return detail::widened(source, 0);
  return detail::narrowed<Target>(std::is_same<Source, float>::value
                                      ? Reg<float>(source.value).value
                                      : detail::widened(source, 0));
}

template <class Pair, class Source, Modifier... how>
CUPORT_DEVICE Reg<Pair> half_cvt(Reg<Source> high, Reg<Source> low) {
  return {detail::narrowed<Pair>(low.value), detail::narrowed<Pair>(high.value)};
}

#define CUPORT_PTX_HALVES(name, operation)                                                         \
  template <class Half, Modifier... how>                                                           \
  CUPORT_DEVICE Reg<Half> name(Reg<Half> first, Reg<Half> second) {                                \
    return detail::each_half<Half>([=](unsigned index) {                                           \
      return operation(detail::widened(first, index), detail::widened(second, index));             \
    });                                                                                            \
  }
CUPORT_PTX_HALVES(half_add, cuport::fadd_rn)
CUPORT_PTX_HALVES(half_sub, cuport::fsub_rn)
CUPORT_PTX_HALVES(half_mul, cuport::fmul_rn)
CUPORT_PTX_HALVES(half_min, (::fminf))
CUPORT_PTX_HALVES(half_max, (::fmaxf))
#undef CUPORT_PTX_HALVES

template <class Half, Modifier... how> CUPORT_DEVICE Reg<Half> half_ex2(Reg<Half> source) {
  return detail::each_half<Half>(
      [=](unsigned at) { return (::exp2f)(detail::widened(source, at)); });
}

template <class Half, Modifier... how> CUPORT_DEVICE Reg<Half> half_tanh(Reg<Half> source) {
  return detail::each_half<Half>(
      [=](unsigned at) { return (::tanhf)(detail::widened(source, at)); });
}

template <class Half, Modifier... how>
CUPORT_DEVICE Reg<Half> half_fma(Reg<Half> first, Reg<Half> second, Reg<Half> addend) {
  using detail::half_of;
  return detail::each_half<Half>([=](unsigned index) {
    return __half2float(
        __hfma(half_of(first, index), half_of(second, index), half_of(addend, index)));
  });
}

} // namespace ptx
} // namespace cuport
}
#endif
#endif
