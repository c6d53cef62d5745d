#include "files/released_runtime.h"

#include "files/manifest.h"

// The manifest's digest of each file in runtime/cuport/, as released. A release adds those of
// the one before it.
static const struct {
  const char *digest, *name;
} parts[] = {
    // 0.1.0
    {"415cdbd7663f029fda41ae72279f07fa", "address.h"},
    {"afcb0e66fe2e6d6ce3aa690766e7c886", "api.h"},
    {"02cc0e6e13cfbddce42a7f8cd6516f2d", "atomics.h"},
    {"475fda980611552219fdcad21fab9fbf", "bessel.h"},
    {"aebde3dc54f44398cab276cf8dff933b", "bf16.h"},
    {"223c605cdd8b7d5e8c2ddd296d4a244b", "bf16_convert.h"},
    {"4b983538c4aa58bf8c0bdabf36e8d210", "blas.h"},
    {"c28b0a60c2df671c6d717f1f7fb4c0ad", "blas_gemm.h"},
    {"4bda39c5921b6f38bd663f4189ee0da4", "blas_legacy.h"},
    {"351a05ba12c536bb55684bcaff885146", "blas_legacy_routines.h"},
    {"b5e4db991e76fe2343b5e5d11c1bfcb4", "blas_types.h"},
    {"e06af6ca08434db0e9496e2970ceb876", "blaslt.h"},
    {"fb686a3ea2379ff24b0bb9ddb94e4deb", "bytes.h"},
    {"70d76c2074b19ad0674a8bb05e7b3098", "complex_scaled.h"},
    {"88910870315cb54060f0afea924e9939", "control.h"},
    {"5543774c09eae36c1d2080fef74cff62", "convert.h"},
    {"b189a21b35a71c2cd1eb6b08da7905bd", "cub.h"},
    {"6c266bdb801b729b671d488571dea105", "cub_warp.h"},
    {"138e3ee850c1d296478d537efee22bbf", "directed.h"},
    {"a4f8a910be9a6d83e1c0eb9a29a2cad3", "dot.h"},
    {"94e1271d049e01935a58675c27af125a", "dpx.h"},
    {"be0cf9b0b26849b8526354f8656d37d1", "driver.h"},
    {"62644b38a61c5aeda1458027b21b7053", "errors.h"},
    {"75733ea0a62b103d73545b22a61adfc7", "fft.h"},
    {"b57de24ec9e384d545396067d0902ec4", "fold.h"},
    {"bb4ab7fa3ae96f3d8beac03f1eae3e05", "forms.h"},
    {"cd56ebe524fb685f9642fee397dad3a1", "fp16.h"},
    {"b10ba2c811df60185b910091d47ad430", "fp16_convert.h"},
    {"d6beee7b3d24a8c958ade029c238ef2a", "fp8.h"},
    {"441c595090b2217ee3c116c14694a4b2", "free_names.h"},
    {"6ad12b0707915131a37881cf6c1d9d93", "gl_interop.h"},
    {"ebf88cebd5253febedcd7d79ce4772fe", "graph.h"},
    {"d9492c77a176da408e8140c4b9f5468a", "groups.h"},
    {"c39f651d6d97b1eef8ae632268999878", "groups_base.h"},
    {"52042d365bc5f24d08ea2c1b3b278af7", "groups_copy.h"},
    {"e9dd9719c6e01939131d6885102c6257", "groups_reduce.h"},
    {"0f14665850386903a614abfeafbfbc43", "groups_scan.h"},
    {"c9f258258fde519b9d9e42908c3e9548", "groups_tiles.h"},
    {"ca57ebb07aaa18eededd1dace3db8095", "half_cast.h"},
    {"a4380399ca558093d974c2543c81c384", "half_compare.h"},
    {"ec3a6d2640463704b2c06f9a884cbda2", "half_format.h"},
    {"83827f0eca935228d82d038e0bac4111", "half_math.h"},
    {"1b3aea6b85338b5ea34d49a838c9ccec", "hip.cmake"},
    {"4c646610c5605157e56a593c0373c6c5", "host.h"},
    {"8bea6ef0b4225cb2e0f6b8bb58d01298", "integer.h"},
    {"22a72b5edc0a3989abc7713e44ba3dfa", "lanes.h"},
    {"ae2dcc74e25e6e3770366fc4da994ebd", "lanes_amd.h"},
    {"1df3058a81f1fada98e3c1c70a977d41", "lanes_nvidia.h"},
    {"8144dc1ed8a259b676f57b375cb9151d", "launch_bounds.h"},
    {"00b558f4a1557f9e65de70c210020b7b", "library.h"},
    {"c8894c49c4b62c7dddfb609ac0c079df", "math_overloads.h"},
    {"15615b7cb2e1415d2eebdaa76ce261e2", "memory.h"},
    {"5dedd6a3a154c080039bcd71d61728ca", "minmax.h"},
    {"11c00fd8e26b5347d39c2641a27fc3ea", "nearest.h"},
    {"2f55ec53d758e18c783171a49626590b", "nvtx.h"},
    {"cc15c64c0ecc630878dcd1e1d016def5", "peer_copy.h"},
    {"f45e36e87d52f3b62458a3a3c5385a23", "platform.h"},
    {"8da11788955cfa9f3765e7172d5bed17", "profiler.h"},
    {"ca881925ba664bc6193e9259605e87c8", "ptx.h"},
    {"09346548d88949d4e6c45a4cdde1452c", "ptx_atomic.h"},
    {"3f47766362ff124cfe75004e1556f345", "ptx_bits.h"},
    {"c745c2a0811e8a5a2213eccd575eff82", "ptx_block.h"},
    {"2d59b587ea86e2aa54818a453d98270d", "ptx_carry.h"},
    {"6d84ea1a607bc6c57f082a675cf15a18", "ptx_float.h"},
    {"422171d0d48cdb58f0fc1485b699ed65", "ptx_half.h"},
    {"d249481b991b348516f5151b5d70ba08", "ptx_integer.h"},
    {"ed6f3426562f3a1e1bda80dfcccac54d", "ptx_memory.h"},
    {"818fcd289dd0fc06b722ae7d307171b7", "ptx_video.h"},
    {"30c4595acb0bf26c378d52af431f725f", "ptx_warp.h"},
    {"eb0708b8a7a3656fd72c78bcfe0a8d71", "qualifiers.h"},
    {"626e85937677511a48e64dd650c4879f", "rand.h"},
    {"181e7514bd290d229bb745db9f880f37", "rand_sobol64.h"},
    {"efad5024ab039af7f0cf3c7956c72e8b", "rccl.h"},
    {"4224f237a8f38254fcb08e7e8bfb4c49", "reduce.h"},
    {"3fb3e060a499da2d377b99b7947f1eba", "rtc.h"},
    {"b43cd0e22715a3a4082d7bcbd0741847", "simd.h"},
    {"772c4c8df4089c282c242e210486f92c", "sparse.h"},
    {"885865c33afc326572b47205dd339d94", "stand_in.h"},
    {"f05bfd92b34e700d92a6e01bde3bacfa", "std.h"},
    {"7d13bb4b5c39af42211650c50d515268", "std_array.h"},
    {"0e746525d3f5dfa8d1431a9df7f0bdbd", "std_atomic.h"},
    {"4059a6b312291a495550ca703a86baab", "std_complex.h"},
    {"21fb6368e174eba4ca3f794655b18377", "std_tuple.h"},
    {"5895fac8108e055a2fdf315d5a2382d5", "surface.h"},
    {"7554b23d344714189fa95fa6f8535a7e", "twins.h"},
    {"4d59a422f08586f75ab8563ad1a80e97", "unconstructed.h"},
    {"8b7e5874439458cf01c21e0b7c06d6bf", "vector_init.h"},
    {"08f5ee73a7c237d957a9c81fefa49646", "vector_operators.h"},
    {"3f69ad59af9ffe8a76705fd9a18d8d13", "version.h"},
    {"6894d4553f78508e17f85e21ba09a9c6", "warp.h"},
    {"8c58f87c357dd2c7c8f5e791ffc1e00c", "warp_calls.h"},
    {"0109669053607ea5d72b7317069c4b13", "warp_size.h"},
};

bool is_released_runtime(GBytes *content) {
  g_autoptr(GBytes) plain = without_carriage_returns(content);
  g_autofree char *digest = manifest_digest(plain);
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (g_str_equal(digest, parts[i].digest))
      return true;
  return false;
}

bool has_released_runtime_name(const char *path) {
  const char *folder = g_strrstr(path, "/cuport/");
  for (size_t i = 0; folder && i < G_N_ELEMENTS(parts); i++)
    if (g_str_equal(folder + strlen("/cuport/"), parts[i].name))
      return true;
  return false;
}
