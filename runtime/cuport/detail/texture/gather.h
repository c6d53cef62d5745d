// SPDX-License-Identifier: MIT
// A gather as four plain fetches, each at the centre of a texel, where no filter mixes in another.
#ifndef CUPORT_TEXTURE_GATHER_H
#define CUPORT_TEXTURE_GATHER_H

#include "../platform.h"

#ifdef CUPORT_DEVICE_COMPILER
#ifdef CUPORT_AMD
#include <hip/hip_runtime.h>

extern "C" __device__ int __ockl_image_width_2D(unsigned __attribute__((address_space(4))) *);
extern "C" __device__ int __ockl_image_height_2D(unsigned __attribute__((address_space(4))) *);
#endif

extern "C++" {
namespace cuport {
namespace detail {

// `scale` is how many texels one unit of the coordinates spans. CUDA rounds a position to 1/256 of
// a texel before it picks the four around it, and lists them anticlockwise from the lower left.
template <class Texel, class Object>
CUPORT_DEVICE Texel gather_scaled(Object object, float across, float down, float2 scale,
                                  int component) {
  const float offset = 0.5f - 1.0f / 512;
  const float left = floorf(across * scale.x - offset) + 0.5f,
              top = floorf(down * scale.y - offset) + 0.5f;
  const auto fetch = [=](float column, float row) {
    const Texel texel = tex2D<Texel>(object, column / scale.x, row / scale.y);
    return component == 0 ? texel.x : component == 1 ? texel.y : component == 2 ? texel.z : texel.w;
  };
  return Texel{fetch(left, top + 1), fetch(left + 1, top + 1), fetch(left + 1, top),
               fetch(left, top)};
}

#ifdef CUPORT_AMD
// A texture or surface object points to the hardware's descriptors: the image's, then the
// sampler's.
using Descriptor = unsigned __attribute__((address_space(4))) *;
CUPORT_DEVICE Descriptor image_of(void *object) { return (Descriptor)object; }
CUPORT_DEVICE Descriptor sampler_of(void *object) {
  return image_of(object) + HIP_SAMPLER_OBJECT_OFFSET_DWORD;
}

template <class Texel>
CUPORT_DEVICE Texel gather(hipTextureObject_t object, float across, float down, int component) {
  const unsigned force_unnormalized = 1U << 15;
  const float2 scale = *sampler_of(object) & force_unnormalized
                           ? make_float2(1, 1)
                           : make_float2(__ockl_image_width_2D(image_of(object)),
                                         __ockl_image_height_2D(image_of(object)));
  return detail::gather_scaled<Texel>(object, across, down, scale, component);
}
#endif

} // namespace detail
} // namespace cuport
}
#endif

#endif
