// SPDX-License-Identifier: MIT
// Stands in for the vector functions of the CUDA 4 SDK. HIP's vectors have the operators already.
#ifndef CUPORT_SDK_CUTIL_MATH_H
#define CUPORT_SDK_CUTIL_MATH_H

#include "../detail/platform.h"

#ifndef CUPORT_AMD
#include <cutil_math.h>
#else

#include <hip/hip_runtime.h>
#include <math.h>

typedef unsigned int uint;
typedef unsigned short ushort;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define CUPORT_FROM2(F) F(x), F(y)
#define CUPORT_FROM3(F) F(x), F(y), F(z)
#define CUPORT_FROM4(F) F(x), F(y), F(z), F(w)

// make_float3(1.f), make_float3(v2, 1.f), make_float3(v4)
#define CUPORT_MAKERS(T)                                                                           \
  CUPORT_HOST_DEVICE T##2 make_##T##2(T s) { return make_##T##2(s, s); }                           \
  CUPORT_HOST_DEVICE T##3 make_##T##3(T s) { return make_##T##3(s, s, s); }                        \
  CUPORT_HOST_DEVICE T##4 make_##T##4(T s) { return make_##T##4(s, s, s, s); }                     \
  CUPORT_HOST_DEVICE T##2 make_##T##2(T##3 v) { return make_##T##2(v.x, v.y); }                    \
  CUPORT_HOST_DEVICE T##3 make_##T##3(T##4 v) { return make_##T##3(v.x, v.y, v.z); }               \
  CUPORT_HOST_DEVICE T##3 make_##T##3(T##2 v, T z = 0) { return make_##T##3(v.x, v.y, z); }        \
  CUPORT_HOST_DEVICE T##4 make_##T##4(T##3 v, T w = 0) { return make_##T##4(v.x, v.y, v.z, w); }

// make_float3(an int3)
#define CUPORT_CONVERSIONS(T, S)                                                                   \
  CUPORT_HOST_DEVICE T##2 make_##T##2(S##2 v) { return make_##T##2(T(v.x), T(v.y)); }              \
  CUPORT_HOST_DEVICE T##3 make_##T##3(S##3 v) { return make_##T##3(T(v.x), T(v.y), T(v.z)); }      \
  CUPORT_HOST_DEVICE T##4 make_##T##4(S##4 v) {                                                    \
    return make_##T##4(T(v.x), T(v.y), T(v.z), T(v.w));                                            \
  }

CUPORT_MAKERS(float)
CUPORT_MAKERS(int)
CUPORT_MAKERS(uint)
CUPORT_CONVERSIONS(float, int)
CUPORT_CONVERSIONS(float, uint)
CUPORT_CONVERSIONS(int, float)
CUPORT_CONVERSIONS(int, uint)
CUPORT_CONVERSIONS(uint, int)

CUPORT_HOST_DEVICE float lerp(float a, float b, float t) { return a + t * (b - a); }
CUPORT_HOST_DEVICE float fracf(float a) { return a - floorf(a); }
CUPORT_HOST_DEVICE float clamp(float a, float low, float high) {
  return fmaxf(low, fminf(a, high));
}

#define CUPORT_CLAMP(T)                                                                            \
  CUPORT_HOST_DEVICE T clamp(T a, T low, T high) {                                                 \
    T below = a < high ? a : high;                                                                 \
    return below > low ? below : low;                                                              \
  }
CUPORT_CLAMP(int)
CUPORT_CLAMP(uint)

CUPORT_HOST_DEVICE float smoothstep(float low, float high, float a) {
  float t = clamp((a - low) / (high - low), 0.f, 1.f);
  return t * t * (3.f - 2.f * t);
}

// What each function makes of the member m of its arguments a, b and c.
#define CUPORT_OF_fminf(m) fminf(a.m, b.m)
#define CUPORT_OF_fmaxf(m) fmaxf(a.m, b.m)
#define CUPORT_OF_fmodf(m) fmodf(a.m, b.m)
#define CUPORT_OF_min(m) a.m < b.m ? a.m : b.m
#define CUPORT_OF_max(m) a.m > b.m ? a.m : b.m
#define CUPORT_OF_floorf(m) floorf(a.m)
#define CUPORT_OF_fracf(m) fracf(a.m)
#define CUPORT_OF_fabs(m) fabsf(a.m)
#define CUPORT_OF_abs(m) a.m < 0 ? -a.m : a.m
#define CUPORT_OF_clamp(m) clamp(a.m, b.m, c.m)
#define CUPORT_OF_smoothstep(m) smoothstep(a.m, b.m, c.m)

#define CUPORT_BY_MEMBER(T, N, name, ...)                                                          \
  CUPORT_HOST_DEVICE T##N name(__VA_ARGS__) {                                                      \
    return make_##T##N(CUPORT_FROM##N(CUPORT_OF_##name));                                          \
  }

#define CUPORT_ANY_VECTOR(T, N)                                                                    \
  CUPORT_BY_MEMBER(T, N, clamp, T##N a, T##N b, T##N c)                                            \
  CUPORT_HOST_DEVICE T##N clamp(T##N a, T low, T high) {                                           \
    return clamp(a, make_##T##N(low), make_##T##N(high));                                          \
  }

#define CUPORT_DOTS(T)                                                                             \
  CUPORT_HOST_DEVICE T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; }                       \
  CUPORT_HOST_DEVICE T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }           \
  CUPORT_HOST_DEVICE T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
CUPORT_DOTS(float)
CUPORT_DOTS(int)
CUPORT_DOTS(uint)

#define CUPORT_VECTORS(N)                                                                          \
  CUPORT_ANY_VECTOR(float, N)                                                                      \
  CUPORT_ANY_VECTOR(int, N)                                                                        \
  CUPORT_ANY_VECTOR(uint, N)                                                                       \
  CUPORT_BY_MEMBER(int, N, min, int##N a, int##N b)                                                \
  CUPORT_BY_MEMBER(int, N, max, int##N a, int##N b)                                                \
  CUPORT_BY_MEMBER(int, N, abs, int##N a)                                                          \
  CUPORT_BY_MEMBER(uint, N, min, uint##N a, uint##N b)                                             \
  CUPORT_BY_MEMBER(uint, N, max, uint##N a, uint##N b)                                             \
  CUPORT_BY_MEMBER(float, N, fminf, float##N a, float##N b)                                        \
  CUPORT_BY_MEMBER(float, N, fmaxf, float##N a, float##N b)                                        \
  CUPORT_BY_MEMBER(float, N, fmodf, float##N a, float##N b)                                        \
  CUPORT_BY_MEMBER(float, N, floorf, float##N a)                                                   \
  CUPORT_BY_MEMBER(float, N, fracf, float##N a)                                                    \
  CUPORT_BY_MEMBER(float, N, fabs, float##N a)                                                     \
  CUPORT_BY_MEMBER(float, N, smoothstep, float##N a, float##N b, float##N c)                       \
  CUPORT_HOST_DEVICE float##N lerp(float##N a, float##N b, float t) { return a + t * (b - a); }    \
  CUPORT_HOST_DEVICE float length(float##N a) { return sqrtf(dot(a, a)); }                         \
  CUPORT_HOST_DEVICE float##N normalize(float##N a) { return a * (1.f / length(a)); }
CUPORT_VECTORS(2)
CUPORT_VECTORS(3)
CUPORT_VECTORS(4)
// NOLINTEND(bugprone-macro-parentheses)

CUPORT_HOST_DEVICE float3 cross(float3 a, float3 b) {
  return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

CUPORT_HOST_DEVICE float3 reflect(float3 ray, float3 normal) {
  return ray - 2.f * dot(normal, ray) * normal;
}

#endif
#endif
