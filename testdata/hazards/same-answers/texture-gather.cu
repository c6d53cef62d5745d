// Expected: each kernel stores its fetch, and component 0 is x.
__global__ void corners(cudaTextureObject_t image, float4 *out) {
  *out = tex2Dgather<float4>(image, 1.f, 1.f, 0);
}
__global__ void level(cudaTextureObject_t image, float *out) { *out = tex2DLod<float>(image, 1.f, 1.f, 0.f); }
__global__ void sloped(cudaTextureObject_t image, float *out, float2 dx, float2 dy) {
  *out = tex2DGrad<float>(image, 1.f, 1.f, dx, dy);
}
