// SPDX-License-Identifier: MIT
// ROCm 6.4 keeps the functions on __half in an unnamed namespace, and their namesakes on bfloat16
// outside it, where they hide the former from a call such as `::hlog(x)`. This comes between the
// two headers, and names the former in the global namespace too.
#ifndef CUPORT_ARITHMETIC_HALF_NAMES_H
#define CUPORT_ARITHMETIC_HALF_NAMES_H

#include "../../fp16.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER) && HIP_VERSION_MAJOR < 7
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++17-extensions"
using ::__habs, ::__habs2, ::__hadd, ::__hadd2, ::__h2div, ::__hbeq2, ::__hbequ2, ::__hbge2,
    ::__hbgeu2, ::__hbgt2, ::__hbgtu2, ::__hble2, ::__hbleu2, ::__hblt2, ::__hbltu2, ::__hbne2,
    ::__hbneu2, ::__hdiv, ::__heq, ::__heq2, ::__hequ, ::__hfma, ::__hfma2, ::__hge, ::__hge2,
    ::__hgeu, ::__hgt, ::__hgt2, ::__hgtu, ::__high2float, ::__hisinf, ::__hisnan, ::__hisnan2,
    ::__hle, ::__hle2, ::__hleu, ::__hlt, ::__hlt2, ::__hltu, ::__hmax, ::__hmin, ::__hmul,
    ::__hmul2, ::__hne, ::__hne2, ::__hneg, ::__hneg2, ::__hneu, ::__hsub, ::__hsub2, ::__low2float,
    ::hceil, ::hcos, ::hexp, ::hexp10, ::hexp2, ::hfloor, ::hlog, ::hlog10, ::hlog2, ::hrcp,
    ::hrint, ::hrsqrt, ::hsin, ::hsqrt, ::htrunc, ::h2ceil, ::h2cos, ::h2exp, ::h2exp10, ::h2exp2,
    ::h2floor, ::h2log, ::h2log10, ::h2log2, ::h2rcp, ::h2rint, ::h2rsqrt, ::h2sin, ::h2sqrt,
    ::h2trunc;
#pragma clang diagnostic pop
#endif

#endif
