// Prints what host code gets from the functions that CUDA provides there too. Each line is a label
// and a number; the ported program must print the same.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <type_traits>

template <class Value> void show(const char *label, double argument, Value value) {
  const char *type = std::is_floating_point<Value>() ? "real" : Value(-1) < 0 ? "signed" : "unsigned";
  printf("%s,%a,%s%zu %.21Lg\n", label, argument, type, sizeof value, (long double)value);
}

#define SHOW(...) show(#__VA_ARGS__, 0, __VA_ARGS__)
#define AT(label, value) show(label, x, value)

template <class Left, class Right> void extremes(Left left, Right right) {
  SHOW(min(left, right));
  SHOW(max(left, right));
  SHOW(min(right, left));
  SHOW(max(right, left));
}

template <class Real> void overloaded(Real x) {
  Real sine, cosine;
  sincospi(x, &sine, &cosine);
  AT("sincospi", sine + 4 * cosine);
  sincos(x, &sine, &cosine);
  AT("sincos", sine + 4 * cosine);
  AT("rsqrt", rsqrt(x));
  AT("rcbrt", rcbrt(x));
  AT("sinpi", sinpi(x));
  AT("cospi", cospi(x));
  AT("erfinv", erfinv(x));
  AT("erfcinv", erfcinv(x));
  AT("erfcx", erfcx(x));
  AT("normcdf", normcdf(x));
  AT("normcdfinv", normcdfinv(x));
  AT("class", isnan(x) + 2 * isinf(x) + 4 * isfinite(x) + 8 * signbit(x));
}

void single(float x) {
  float sine, cosine;
  sincospif(x, &sine, &cosine);
  AT("sincospif", sine + 4 * cosine);
  AT("powers", rsqrtf(x) + rcbrtf(x));
  AT("turns", sinpif(x) + 4 * cospif(x));
  AT("errors", erfinvf(x) + 4 * erfcinvf(x) + erfcxf(x));
  AT("normal", normcdff(x) + normcdfinvf(x));
}

void halves(float x) {
  const __half h = __float2half_rd(x);
  const __nv_bfloat16 b = __float2bfloat16_ru(x);
  AT("half down", __half2float(h));
  AT("bfloat up", __bfloat162float(b));
  AT("half to short", __half2short_rz(h));
  AT("bfloat to unsigned", __bfloat162uint_rz(b));
  AT("half from double", __half2float(__double2half(x * 1.1)));
  AT("half order", (h <= __int2half_rn(1)) + 2 * __hne(h, h) + 4 * __hisinf(h));
  AT("bfloat greatest", __bfloat162float(__hmax(b, __int2bfloat16_rn(-1025))));
}

int main() {
  enum Colour { green = 2 };
  extremes(1u, -1);
  extremes(green, 7u);
  extremes(-5000000000l, 6000000000l);
  extremes(-1l, 6000000000ul);
  extremes(5000000000ul, 6000000000ul);
  extremes(-5000000000ll, 3ll);
  extremes(-1ll, 3ull);
  extremes(short(-1), short(2));
  extremes(0.5f, 2.5f);
  extremes(0.5f, NAN);
  extremes(0.1f, 0.1);
  SHOW(umin(-1, 2) + umax(-9, 2));
  SHOW(llmin(-1u, 2) + llmax(-1u, 2));
  SHOW(ullmin(-1, 2) + ullmax(-9, 2));
  show("greatest lanes", 0, __vimax3_s16x2_relu(0x80000001, 0xffff0005, 0x90000003));
  const double arguments[] = {0, 1e-300, 1e-30, 1e-5, 0.1, 0.3, 0.4999, 0.5, 0.75, 0.999999, 1,
                              1.25, 1.6, 1.99999, 2, 3.5, 7.7, 26, 31, 1e5 + 0.25, 1e20, INFINITY};
  for (const double size : arguments)
    for (const double x : {size, -size}) {
      overloaded(x);
      overloaded(float(x));
      single(x);
      halves(x);
    }
  overloaded(NAN);
  halves(NAN);
}
