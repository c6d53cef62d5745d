// SPDX-License-Identifier: MIT
// <nv/target> for AMD, whose GPUs count as compute capability 9.0, as in version.h. A query is 1
// or 0, and the preprocessor drops the code that is not chosen.
#ifndef CUPORT_TARGET_H
#define CUPORT_TARGET_H

#include "detail/libhipcxx.h"

#if defined(CUPORT_NVIDIA) || defined(CUPORT_LIBHIPCXX)
#include <nv/target>
#else

#ifdef __HIP_DEVICE_COMPILE__
#define NV_IS_DEVICE 1
#define NV_IS_HOST 0
#else
#define NV_IS_DEVICE 0
#define NV_IS_HOST 1
#endif
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0

#define NV_PROVIDES_SM_35 NV_IS_DEVICE
#define NV_PROVIDES_SM_37 NV_IS_DEVICE
#define NV_PROVIDES_SM_50 NV_IS_DEVICE
#define NV_PROVIDES_SM_52 NV_IS_DEVICE
#define NV_PROVIDES_SM_53 NV_IS_DEVICE
#define NV_PROVIDES_SM_60 NV_IS_DEVICE
#define NV_PROVIDES_SM_61 NV_IS_DEVICE
#define NV_PROVIDES_SM_62 NV_IS_DEVICE
#define NV_PROVIDES_SM_70 NV_IS_DEVICE
#define NV_PROVIDES_SM_72 NV_IS_DEVICE
#define NV_PROVIDES_SM_75 NV_IS_DEVICE
#define NV_PROVIDES_SM_80 NV_IS_DEVICE
#define NV_PROVIDES_SM_86 NV_IS_DEVICE
#define NV_PROVIDES_SM_87 NV_IS_DEVICE
#define NV_PROVIDES_SM_89 NV_IS_DEVICE
#define NV_PROVIDES_SM_90 NV_IS_DEVICE
#define NV_PROVIDES_SM_100 0
#define NV_PROVIDES_SM_101 0
#define NV_PROVIDES_SM_103 0
#define NV_PROVIDES_SM_110 0
#define NV_PROVIDES_SM_120 0
#define NV_IS_EXACTLY_SM_35 0
#define NV_IS_EXACTLY_SM_37 0
#define NV_IS_EXACTLY_SM_50 0
#define NV_IS_EXACTLY_SM_52 0
#define NV_IS_EXACTLY_SM_53 0
#define NV_IS_EXACTLY_SM_60 0
#define NV_IS_EXACTLY_SM_61 0
#define NV_IS_EXACTLY_SM_62 0
#define NV_IS_EXACTLY_SM_70 0
#define NV_IS_EXACTLY_SM_72 0
#define NV_IS_EXACTLY_SM_75 0
#define NV_IS_EXACTLY_SM_80 0
#define NV_IS_EXACTLY_SM_86 0
#define NV_IS_EXACTLY_SM_87 0
#define NV_IS_EXACTLY_SM_89 0
#define NV_IS_EXACTLY_SM_90 NV_IS_DEVICE
#define NV_IS_EXACTLY_SM_100 0
#define NV_IS_EXACTLY_SM_101 0
#define NV_IS_EXACTLY_SM_103 0
#define NV_IS_EXACTLY_SM_110 0
#define NV_IS_EXACTLY_SM_120 0
#define NV_HAS_FEATURE_SM_90a 0
#define NV_HAS_FEATURE_SM_100a 0
#define NV_HAS_FEATURE_SM_101a 0

// `code` may stand in parentheses. Either way its marker ends up as CUPORT_DROP_CUPORT_UNWRAP.
#define CUPORT_BLOCK(...) {CUPORT_DROP_MARKER(CUPORT_UNWRAP __VA_ARGS__)}
#define CUPORT_UNWRAP(...) CUPORT_UNWRAP __VA_ARGS__
#define CUPORT_DROP_MARKER(...) CUPORT_PREFIX_MARKER(__VA_ARGS__)
#define CUPORT_PREFIX_MARKER(...) CUPORT_DROP_##__VA_ARGS__
#define CUPORT_DROP_CUPORT_UNWRAP

// A missing alternative is filled up with `()`.
#define CUPORT_IF_TARGET(query, ...) CUPORT_IF_TARGET_##query(__VA_ARGS__)
#define CUPORT_IF_TARGET_1(code, ...) CUPORT_BLOCK(code)
#define CUPORT_IF_TARGET_0(code, alternative, ...) CUPORT_BLOCK(alternative)
#define NV_IF_TARGET(query, ...) CUPORT_IF_TARGET(query, __VA_ARGS__, (), ())
#define NV_IF_ELSE_TARGET NV_IF_TARGET

// The first query that holds wins. A macro cannot call itself, so each step ends in the name of
// the next, and CUPORT_RESCAN has the result read again, often enough for 20 pairs.
#define NV_DISPATCH_TARGET(...) CUPORT_RESCAN(CUPORT_DISPATCH(__VA_ARGS__, 1, (), ()))
#define CUPORT_DISPATCH(query, ...) CUPORT_DISPATCH_IF(query, __VA_ARGS__)
#define CUPORT_DISPATCH_IF(query, ...) CUPORT_DISPATCH_##query(__VA_ARGS__)
#define CUPORT_DISPATCH_1(code, ...) CUPORT_BLOCK(code)
#define CUPORT_DISPATCH_0(code, ...) CUPORT_DISPATCH_NEXT CUPORT_LATER()()(__VA_ARGS__)
#define CUPORT_DISPATCH_NEXT() CUPORT_DISPATCH
#define CUPORT_LATER()
#define CUPORT_RESCAN(...)                                                                         \
  CUPORT_RESCAN_5(CUPORT_RESCAN_5(CUPORT_RESCAN_5(CUPORT_RESCAN_5(__VA_ARGS__))))
#define CUPORT_RESCAN_5(...)                                                                       \
  CUPORT_RESCAN_1(CUPORT_RESCAN_1(CUPORT_RESCAN_1(CUPORT_RESCAN_1(__VA_ARGS__))))
#define CUPORT_RESCAN_1(...) __VA_ARGS__

#endif
#endif
