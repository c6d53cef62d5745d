// Expected: a finding.
__global__ void sky(cudaTextureObject_t cube, float *out, float4 dx, float4 dy) {
  *out = texCubemapGrad<float>(cube, 1.f, 0.f, 0.f, dx, dy);
}
