// Qualifiers that only nvcc knows. None changes a result, so elsewhere they are dropped.
#ifndef CUPORT_QUALIFIERS_H
#define CUPORT_QUALIFIERS_H

#include "platform.h"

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

#endif
