// Prints conversions to and from the 8-bit floating-point types. It runs on the host.
#include <cstdio>
#include <cstring>
#include <cuda_fp8.h>
#include <initializer_list>

// A NaN's sign and payload are not part of its value.
static unsigned one_nan(unsigned bits, unsigned first_nan) {
  return (bits & 0x7f) >= first_nan ? 0x7f : bits;
}

template <class Small> static void print_widened(Small small) {
  for (float value : {float(small), float(__half(small)), float(__nv_bfloat16(small))})
    std::printf("%a ", value == value ? value : 1e9);
  std::printf("%d %d %u %d %lld\n", bool(small), int(small), unsigned(small), short(small),
              static_cast<long long>(small));
}

int main() {
  // Every sign, exponent and leading mantissa, at a tie and on either side of it.
  for (unsigned high = 0; high < 1u << 13; high++)
    for (unsigned bits : {(high << 19) - 1, high << 19, (high << 19) + 1})
      for (__nv_saturation_t limit : {__NV_NOSAT, __NV_SATFINITE}) {
        float value;
        std::memcpy(&value, &bits, sizeof value);
        std::printf("%x/%d:%x,%x\n", bits, limit,
                    one_nan(__nv_cvt_float_to_fp8(value, limit, __NV_E4M3), 0x7f),
                    one_nan(__nv_cvt_float_to_fp8(value, limit, __NV_E5M2), 0x7d));
      }
  for (unsigned bits = 0; bits < 256; bits++) {
    __nv_fp8_e4m3 narrow;
    __nv_fp8_e5m2 wide;
    narrow.__x = wide.__x = bits;
    print_widened(narrow);
    print_widened(wide);
    if (float(wide) != float(wide))
      continue;
    // Just above a tie of the narrower type, by less than a float can hold.
    const double odd = float(wide) * (1.0625 + 1e-12);
    const float4 all = make_float4(float(wide), 1, -300, 0.01f);
    const __half2 halves = __half2(__nv_fp8x2_e5m2(make_float2(all.x, all.z)));
    const __nv_bfloat16 coarse(all.x);
    std::printf("%x %x %x %x %x %x %x %a\n", __nv_fp8_e4m3(odd).__x, __nv_fp8_e4m3(int(bits)).__x,
                __nv_fp8x4_e4m3(all).__x, __nv_fp8x4_e5m2(halves, halves).__x,
                __nv_cvt_halfraw2_to_fp8x2(halves, __NV_SATFINITE, __NV_E4M3),
                __nv_cvt_bfloat16raw_to_fp8(coarse, __NV_SATFINITE, __NV_E4M3) ^ __nv_fp8_e5m2(coarse).__x,
                __nv_cvt_halfraw_to_fp8(__nv_cvt_fp8_to_halfraw(bits, __NV_E5M2), __NV_NOSAT, __NV_E5M2),
                float4(__nv_fp8x4_e4m3(all)).w);
  }
}
