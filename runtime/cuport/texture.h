// SPDX-License-Identifier: MIT
// The texture fetches that HIP lacks or gets wrong, as overloads that win over its own.
//
// - Gathers. HIP's pick the wrong component and, under point filtering, the wrong texels.
// - Fetches by level or gradient. gfx90a has no instruction for them, so HIP's compile to nothing.
//   It has no mipmaps either, so there they read the only level. Elsewhere, three of HIP's drop
//   an argument.
// - The forms that say whether a texel is resident. HIP has no sparse arrays, so all are.
#ifndef CUPORT_TEXTURE_H
#define CUPORT_TEXTURE_H

#include "detail/texture/gather.h"
#include "qualifiers.h"

#if defined(CUPORT_AMD) && defined(CUPORT_DEVICE_COMPILER)
extern "C++" {

#define CUPORT_LIST(...) __VA_ARGS__
#define CUPORT_FETCH_HEAD template <class Texel> CUPORT_DEVICE __hip_img_chk__

// HIP's forms that store through a pointer call these in turn.
#define CUPORT_OF_OBJECT(name, parameters, ...)                                                    \
  CUPORT_FETCH_HEAD Texel name(hipTextureObject_t object, CUPORT_LIST parameters)                  \
      CUPORT_PREFERRED {                                                                           \
    return __VA_ARGS__;                                                                            \
  }

CUPORT_FETCH_HEAD Texel tex2Dgather(hipTextureObject_t object, float across, float down,
                                    int component = 0) CUPORT_PREFERRED {
  return cuport::detail::gather<Texel>(object, across, down, component);
}
CUPORT_FETCH_HEAD void tex2Dgather(Texel *texels, hipTextureObject_t object, float across,
                                   float down, int component = 0) CUPORT_PREFERRED {
  *texels = cuport::detail::gather<Texel>(object, across, down, component);
}
template <class Element, hipTextureReadMode mode>
CUPORT_DEVICE __hip_img_chk__ __hip_tex2dgather_ret_t<Element, mode>
tex2Dgather(texture<Element, hipTextureType2D, mode> reference, float across, float down,
            int component = 0) CUPORT_PREFERRED {
  return cuport::detail::gather<__hip_tex2dgather_ret_t<Element, mode>>(reference.textureObject,
                                                                        across, down, component);
}

// HIP's calls the fetch of one dimension, and does not compile.
CUPORT_FETCH_HEAD void tex2DLayered(Texel *texel, hipTextureObject_t object, float across,
                                    float down, int layer) CUPORT_PREFERRED {
  *texel = tex2DLayered<Texel>(object, across, down, layer);
}

#ifdef __gfx90a__
#define CUPORT_ONLY_LEVEL(name, shape, plain, parameters, ...)                                     \
  CUPORT_OF_OBJECT(name, parameters, plain<Texel>(object, __VA_ARGS__))                            \
  template <class Element, hipTextureReadMode mode>                                                \
  CUPORT_DEVICE __hip_tex_ret_t<Element, mode> name(                                               \
      texture<Element, hipTextureType##shape, mode> reference, CUPORT_LIST parameters)             \
      CUPORT_PREFERRED {                                                                           \
    return plain(reference, __VA_ARGS__);                                                          \
  }
#define CUPORT_BY_LEVEL(shape, parameters, ...)                                                    \
  CUPORT_ONLY_LEVEL(tex##shape##Lod, shape, tex##shape, (CUPORT_LIST parameters, float),           \
                    __VA_ARGS__)
#define CUPORT_BY_EITHER(shape, Slope, parameters, ...)                                            \
  CUPORT_BY_LEVEL(shape, parameters, __VA_ARGS__)                                                  \
  CUPORT_ONLY_LEVEL(tex##shape##Grad, shape, tex##shape, (CUPORT_LIST parameters, Slope, Slope),   \
                    __VA_ARGS__)

CUPORT_BY_EITHER(1D, float, (float across), across)
CUPORT_BY_EITHER(2D, float2, (float across, float down), across, down)
CUPORT_BY_EITHER(3D, float4, (float across, float down, float deep), across, down, deep)
CUPORT_BY_EITHER(1DLayered, float, (float across, int layer), across, layer)
CUPORT_BY_EITHER(2DLayered, float2, (float across, float down, int layer), across, down, layer)
CUPORT_BY_LEVEL(Cubemap, (float across, float down, float deep), across, down, deep)
CUPORT_BY_LEVEL(CubemapLayered, (float across, float down, float deep, int layer), across, down,
                deep, layer)

#undef CUPORT_BY_EITHER
#undef CUPORT_BY_LEVEL
#undef CUPORT_ONLY_LEVEL
#else
#define CUPORT_SAMPLE(kind, ...)                                                                   \
  __hipMapFrom<Texel>(__ockl_image_sample_##kind(cuport::detail::image_of(object),                 \
                                                 cuport::detail::sampler_of(object), __VA_ARGS__))

CUPORT_OF_OBJECT(tex1DLayeredLod, (float across, int layer, float level),
                 CUPORT_SAMPLE(lod_1Da, float2::Native_vec_{across, float(layer)}, level))
CUPORT_OF_OBJECT(tex2DLayeredLod, (float across, float down, int layer, float level),
                 CUPORT_SAMPLE(lod_2Da, float4::Native_vec_{across, down, float(layer), 0}, level))
CUPORT_OF_OBJECT(tex3DGrad, (float across, float down, float deep, float4 first, float4 second),
                 CUPORT_SAMPLE(grad_3D, float4::Native_vec_{across, down, deep, 0},
                               float4::Native_vec_{first.x, first.y, first.z, 0},
                               float4::Native_vec_{second.x, second.y, second.z, 0}))

#undef CUPORT_SAMPLE
#endif

// `resident` is deduced, or a level or a component of 0 could be taken for a null pointer.
#define CUPORT_RESIDENT(name, parameters, ...)                                                     \
  template <class Texel, class Flag>                                                               \
  CUPORT_DEVICE __hip_img_chk__ Texel name(hipTextureObject_t object, CUPORT_LIST parameters,      \
                                           Flag *resident) {                                       \
    *resident = true;                                                                              \
    return name<Texel>(object, __VA_ARGS__);                                                       \
  }                                                                                                \
  template <class Texel, class Flag>                                                               \
  CUPORT_DEVICE __hip_img_chk__ void name(Texel *texel, hipTextureObject_t object,                 \
                                          CUPORT_LIST parameters, Flag *resident) {                \
    *texel = name<Texel>(object, __VA_ARGS__, resident);                                           \
  }

CUPORT_RESIDENT(tex2D, (float across, float down), across, down)
CUPORT_RESIDENT(tex3D, (float across, float down, float deep), across, down, deep)
CUPORT_RESIDENT(tex2DLayered, (float across, float down, int layer), across, down, layer)
CUPORT_RESIDENT(tex2DLod, (float across, float down, float level), across, down, level)
CUPORT_RESIDENT(tex3DLod, (float across, float down, float deep, float level), across, down, deep,
                level)
CUPORT_RESIDENT(tex2DLayeredLod, (float across, float down, int layer, float level), across, down,
                layer, level)
CUPORT_RESIDENT(tex2DGrad, (float across, float down, float2 first, float2 second), across, down,
                first, second)
CUPORT_RESIDENT(tex3DGrad, (float across, float down, float deep, float4 first, float4 second),
                across, down, deep, first, second)
CUPORT_RESIDENT(tex2DLayeredGrad,
                (float across, float down, int layer, float2 first, float2 second), across, down,
                layer, first, second)

template <class Texel, class Flag>
CUPORT_DEVICE __hip_img_chk__ Texel tex2Dgather(hipTextureObject_t object, float across, float down,
                                                Flag *resident, int component = 0) {
  *resident = true;
  return cuport::detail::gather<Texel>(object, across, down, component);
}
template <class Texel, class Flag>
CUPORT_DEVICE __hip_img_chk__ void tex2Dgather(Texel *texels, hipTextureObject_t object,
                                               float across, float down, Flag *resident,
                                               int component = 0) {
  *texels = tex2Dgather<Texel>(object, across, down, resident, component);
}

#undef CUPORT_RESIDENT
#undef CUPORT_OF_OBJECT
#undef CUPORT_FETCH_HEAD
#undef CUPORT_LIST
}
#endif

#endif
