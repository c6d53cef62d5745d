// SPDX-License-Identifier: MIT
// The maths functions that CUDA adds to the C library, where HIP lacks them: on the host, and for
// float under the name without `f`. Each is a template with nothing to deduce, so it yields to a
// plain function of the program, of HIP or of a newer C library. The host computes in long double.
#ifndef CUPORT_MATH_OVERLOADS_H
#define CUPORT_MATH_OVERLOADS_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {
namespace cuport {
namespace host_math {

typedef long double Wide;
constexpr Wide half_turn = 3.14159265358979323846264338327950288L;
constexpr Wide root_half_turn = 1.77245385090551602729816748334114518L;
constexpr Wide root_two = 1.41421356237309504880168872420969808L;

// Angles are folded into a quarter turn exactly, so that the zeros are exact too.
inline Wide sine(Wide turns) {
  const Wide angle = __builtin_remainderl(turns, 2), size = __builtin_fabsl(angle);
  const Wide value = __builtin_sinl(half_turn * (size > 0.5L ? 1 - size : size));
  return __builtin_copysignl(value, value == 0 ? turns : angle);
}

inline Wide cosine(Wide turns) {
  return __builtin_sinl(half_turn * (0.5L - __builtin_fabsl(__builtin_remainderl(turns, 2))));
}

inline Wide scaled_erfc(Wide value) {
  if (!(value > 30))
    return __builtin_expl(value * value) * __builtin_erfcl(value);
  Wide fraction = value; // Laplace's continued fraction, where the product would lose digits.
  for (int term = 12; term > 0; term--)
    fraction = value + 0.5L * term / fraction;
  return 1 / (root_half_turn * fraction);
}

// Newton's method, for a value of size 0.5 at most.
inline Wide central_inverse(Wide value) {
  Wide guess = value * root_half_turn / 2;
  for (int step = 0; step < 5; step++)
    guess -= (__builtin_erfl(guess) - value) * root_half_turn / 2 * __builtin_expl(guess * guess);
  return guess;
}

// Newton's method on the logarithm of erfc, for a value of 0.5 at most.
inline Wide tail_inverse(Wide value) {
  Wide guess = __builtin_sqrtl(-__builtin_logl(value));
  for (int step = 0; step < 7 && value > 0; step++)
    guess +=
        __builtin_logl(__builtin_erfcl(guess) / value) * root_half_turn / 2 * scaled_erfc(guess);
  return guess;
}

inline Wide inverse_erfc(Wide value) {
  return value < 0.5L   ? tail_inverse(value)
         : value > 1.5L ? -tail_inverse(2 - value)
                        : central_inverse(1 - value);
}

inline Wide inverse_erf(Wide value) {
  return __builtin_fabsl(value) < 0.5L ? central_inverse(value) : inverse_erfc(1 - value);
}

inline Wide inverse_normal(Wide value) { return 0 - root_two * inverse_erfc(2 * value); }

inline Wide normal(Wide value) { return __builtin_erfcl(-value / root_two) / 2; }

} // namespace host_math
} // namespace cuport

// A program's macro of the same name would otherwise rename these.
#pragma push_macro("rsqrt")
#pragma push_macro("rsqrtf")
#pragma push_macro("sincos")
#undef rsqrt
#undef rsqrtf
#undef sincos

#define CUPORT_ON_HOST template <void * = nullptr> inline
#define CUPORT_ON_BOTH template <void * = nullptr> __attribute__((host, device)) inline
#define CUPORT_HOST_MATH(name, ...)                                                                \
  CUPORT_ON_HOST double(name)(double value) { return double(__VA_ARGS__); }                        \
  CUPORT_ON_HOST float(name##f)(float value) { return float(__VA_ARGS__); }                        \
  CUPORT_ON_BOTH float(name)(float value) { return (name##f)(value); }

CUPORT_HOST_MATH(rsqrt, 1 / __builtin_sqrt(value))
CUPORT_HOST_MATH(rcbrt, 1 / __builtin_cbrtl(value))
CUPORT_HOST_MATH(sinpi, cuport::host_math::sine(value))
CUPORT_HOST_MATH(cospi, cuport::host_math::cosine(value))
CUPORT_HOST_MATH(erfcx, cuport::host_math::scaled_erfc(value))
CUPORT_HOST_MATH(erfinv, cuport::host_math::inverse_erf(value))
CUPORT_HOST_MATH(erfcinv, cuport::host_math::inverse_erfc(value))
CUPORT_HOST_MATH(normcdf, cuport::host_math::normal(value))
CUPORT_HOST_MATH(normcdfinv, cuport::host_math::inverse_normal(value))

CUPORT_ON_HOST void(sincospi)(double turns, double *sine, double *cosine) {
  *sine = (sinpi)(turns);
  *cosine = (cospi)(turns);
}

CUPORT_ON_HOST void(sincospif)(float turns, float *sine, float *cosine) {
  *sine = (sinpif)(turns);
  *cosine = (cospif)(turns);
}

CUPORT_ON_BOTH void(sincospi)(float turns, float *sine, float *cosine) {
  (sincospif)(turns, sine, cosine);
}

CUPORT_ON_BOTH void(sincos)(float angle, float *sine, float *cosine) {
  (sincosf)(angle, sine, cosine);
}

template <void * = nullptr> CUPORT_DEVICE float(exp10)(float value) { return (exp10f)(value); }
template <void * = nullptr> CUPORT_DEVICE float(cyl_bessel_i0)(float value) {
  return (cyl_bessel_i0f)(value);
}
template <void * = nullptr> CUPORT_DEVICE float(cyl_bessel_i1)(float value) {
  return (cyl_bessel_i1f)(value);
}

#undef CUPORT_HOST_MATH
#undef CUPORT_ON_BOTH
#undef CUPORT_ON_HOST
#pragma pop_macro("sincos")
#pragma pop_macro("rsqrtf")
#pragma pop_macro("rsqrt")
}
#endif

#endif
