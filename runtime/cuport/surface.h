// SPDX-License-Identifier: MIT
// The forms of the surface calls that HIP lacks: those with a boundary mode, and reads that return
// their value. AMD's hardware has one mode, zero. It serves for trap too, which a correct program
// never meets; the translator warns of clamp.
#ifndef CUPORT_SURFACE_H
#define CUPORT_SURFACE_H

#include "detail/platform.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#include <hip/hip_runtime.h>

extern "C++" {

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ void surf1Dwrite(Texel texel, hipSurfaceObject_t surface, int column,
                                               hipSurfaceBoundaryMode) {
  surf1Dwrite(texel, surface, column);
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ Texel surf1Dread(hipSurfaceObject_t surface, int column,
                                               hipSurfaceBoundaryMode = hipBoundaryModeTrap) {
  Texel texel;
  surf1Dread(&texel, surface, column);
  return texel;
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ void surf2Dwrite(Texel texel, hipSurfaceObject_t surface, int column,
                                               int row, hipSurfaceBoundaryMode) {
  surf2Dwrite(texel, surface, column, row);
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ void surf2Dread(Texel *texel, hipSurfaceObject_t surface, int column,
                                              int row, hipSurfaceBoundaryMode) {
  surf2Dread(texel, surface, column, row);
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ Texel surf2Dread(hipSurfaceObject_t surface, int column, int row,
                                               hipSurfaceBoundaryMode = hipBoundaryModeTrap) {
  Texel texel;
  surf2Dread(&texel, surface, column, row);
  return texel;
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ void surf3Dwrite(Texel texel, hipSurfaceObject_t surface, int column,
                                               int row, int slice, hipSurfaceBoundaryMode) {
  surf3Dwrite(texel, surface, column, row, slice);
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ void surf3Dread(Texel *texel, hipSurfaceObject_t surface, int column,
                                              int row, int slice, hipSurfaceBoundaryMode) {
  surf3Dread(texel, surface, column, row, slice);
}

template <class Texel>
CUPORT_DEVICE __hip_img_chk__ Texel surf3Dread(hipSurfaceObject_t surface, int column, int row,
                                               int slice,
                                               hipSurfaceBoundaryMode = hipBoundaryModeTrap) {
  Texel texel;
  surf3Dread(&texel, surface, column, row, slice);
  return texel;
}
}

#endif
#endif
