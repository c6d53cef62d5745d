// SPDX-License-Identifier: MIT
// Qualifiers that only one of the compilers knows or needs. For the others they are empty.
#ifndef CUPORT_QUALIFIERS_H
#define CUPORT_QUALIFIERS_H

#include "detail/platform.h"

// The calling convention of callbacks, which no 64-bit platform distinguishes.
#define CUPORT_CALLBACK

#if defined(CUPORT_NVIDIA) && defined(CUPORT_DEVICE_COMPILER)
#define CUPORT_GRID_CONSTANT __grid_constant__
#define CUPORT_INLINE_HINT __inline_hint__
#define CUPORT_MAXNREG(registers) __maxnreg__(registers)
#else
#define CUPORT_GRID_CONSTANT
#define CUPORT_INLINE_HINT
#define CUPORT_MAXNREG(registers)
#endif

// Of overloads that are otherwise equal, clang takes the one with the most of these marks: the
// program's own, then the runtime's, then HIP's.
#if defined(CUPORT_AMD) && defined(__clang__) && defined(__cplusplus)
#define CUPORT_PREFERRED __attribute__((enable_if(true, "")))
#else
#define CUPORT_PREFERRED
#endif
#define CUPORT_OWN CUPORT_PREFERRED CUPORT_PREFERRED

// After a static device variable. With -fgpu-rdc clang renames one when the host first names it, so
// that must come before any kernel does.
#if defined(CUPORT_AMD) && defined(__CLANG_RDC__)
#define CUPORT_HOST_USES(name)                                                                     \
  __attribute__((unused)) static inline const volatile void *cuport_address_of_##name() {          \
    return &name;                                                                                  \
  }
#else
#define CUPORT_HOST_USES(name)
#endif

// For a function of both sides that calls host code: the device gets it only if a kernel calls it.
#ifdef __HIP_DEVICE_COMPILE__
#define CUPORT_IF_CALLED __inline
#else
#define CUPORT_IF_CALLED
#endif

#endif
