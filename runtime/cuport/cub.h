// SPDX-License-Identifier: MIT
// CubDebugExit, which hipCUB lacks. Like CUB's, it is an if statement that needs no semicolon.
#ifndef CUPORT_CUB_H
#define CUPORT_CUB_H

#include "library.h"

#if defined(CUPORT_HIP_LIBRARIES) && defined(CUPORT_DEVICE_COMPILER)
#if __has_include(<hipcub/hipcub.hpp>)
extern "C++" {
#include <cstdlib>
#include <hipcub/config.hpp>
}

#define CUPORT_CUB_DEBUG_EXIT(status)                                                              \
  if (HipcubDebug(status)) {                                                                       \
    ::std::exit(1);                                                                                \
  }
#endif

#elif defined(CUPORT_CUDA_LIBRARIES)
#define CUPORT_CUB_DEBUG_EXIT CubDebugExit
#endif

#endif
