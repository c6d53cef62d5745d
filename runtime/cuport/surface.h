// SPDX-License-Identifier: MIT
// The forms of the surface calls that HIP lacks: those with a boundary mode, and reads that return
// their value. AMD's hardware has one mode, zero. It serves for trap too, which a correct program
// never meets; the translator warns of clamp. The layered calls are replaced, since HIP's take the
// layer for a mipmap level.
#ifndef CUPORT_SURFACE_H
#define CUPORT_SURFACE_H

#include "handles.h"
#include "qualifiers.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
#include <hip/hip_runtime.h>

extern "C++" {

#define CUPORT_LIST(...) __VA_ARGS__
#define CUPORT_SURFACE_HEAD template <class Texel> CUPORT_DEVICE __hip_img_chk__

// The forms that follow from a read through a pointer and a write, both with no boundary mode.
#define CUPORT_OTHER_FORMS(shape, parameters, ...)                                                 \
  CUPORT_SURFACE_HEAD void surf##shape##write(Texel texel, hipSurfaceObject_t surface,             \
                                              CUPORT_LIST parameters, hipSurfaceBoundaryMode) {    \
    surf##shape##write(texel, surface, __VA_ARGS__);                                               \
  }                                                                                                \
  CUPORT_SURFACE_HEAD void surf##shape##read(Texel *texel, hipSurfaceObject_t surface,             \
                                             CUPORT_LIST parameters, hipSurfaceBoundaryMode) {     \
    surf##shape##read(texel, surface, __VA_ARGS__);                                                \
  }                                                                                                \
  CUPORT_SURFACE_HEAD Texel surf##shape##read(hipSurfaceObject_t surface, CUPORT_LIST parameters,  \
                                              hipSurfaceBoundaryMode = hipBoundaryModeTrap) {      \
    Texel texel;                                                                                   \
    surf##shape##read(&texel, surface, __VA_ARGS__);                                               \
    return texel;                                                                                  \
  }

// `column` counts bytes in CUDA, and texels in the hardware's instruction.
#define CUPORT_LOCATE(kind)                                                                        \
  const auto image = (unsigned __attribute__((address_space(4))) *)surface;                        \
  column = __hipGetPixelAddr(column, __ockl_image_channel_data_type_##kind(image),                 \
                             __ockl_image_channel_order_##kind(image))
#define CUPORT_LAYERED(shape, kind, parameters, ...)                                               \
  CUPORT_SURFACE_HEAD void surf##shape##read(Texel *texel, hipSurfaceObject_t surface,             \
                                             CUPORT_LIST parameters) CUPORT_PREFERRED {            \
    CUPORT_LOCATE(kind);                                                                           \
    *texel = __hipMapFrom<Texel>(__ockl_image_load_##kind(image, __VA_ARGS__));                    \
  }                                                                                                \
  CUPORT_SURFACE_HEAD void surf##shape##write(Texel texel, hipSurfaceObject_t surface,             \
                                              CUPORT_LIST parameters) CUPORT_PREFERRED {           \
    CUPORT_LOCATE(kind);                                                                           \
    __ockl_image_store_##kind(image, __VA_ARGS__, __hipMapTo<float4::Native_vec_>(texel));         \
  }

CUPORT_LAYERED(1DLayered, 1Da, (int column, int layer), int2::Native_vec_{column, layer})
CUPORT_LAYERED(2DLayered, 2Da, (int column, int row, int layer),
               int4::Native_vec_{column, row, layer, 0})
CUPORT_LAYERED(CubemapLayered, CM, (int column, int row, int face), int2::Native_vec_{column, row},
               face)

CUPORT_OTHER_FORMS(1D, (int column), column)
CUPORT_OTHER_FORMS(2D, (int column, int row), column, row)
CUPORT_OTHER_FORMS(3D, (int column, int row, int slice), column, row, slice)
CUPORT_OTHER_FORMS(1DLayered, (int column, int layer), column, layer)
CUPORT_OTHER_FORMS(2DLayered, (int column, int row, int layer), column, row, layer)
CUPORT_OTHER_FORMS(Cubemap, (int column, int row, int face), column, row, face)
CUPORT_OTHER_FORMS(CubemapLayered, (int column, int row, int face), column, row, face)

#undef CUPORT_LAYERED
#undef CUPORT_LOCATE
#undef CUPORT_OTHER_FORMS
#undef CUPORT_SURFACE_HEAD
#undef CUPORT_LIST
}
#endif

#endif
