// Right result: a finding at the pitched resource. Rows of 40 floats (160 bytes) suit NVIDIA's
// 32-byte pitch alignment but not AMD's 256, so on AMD the texture is not created.
__global__ void sample(cudaTextureObject_t image, float *out) {
  out[threadIdx.x] = tex2D<float>(image, threadIdx.x, 1);
}

void run(float *pixels, float *out) {
  cudaResourceDesc where = {};
  where.resType = cudaResourceTypePitch2D;
  where.res.pitch2D.devPtr = pixels;
  where.res.pitch2D.desc = cudaCreateChannelDesc<float>();
  where.res.pitch2D.width = 40;
  where.res.pitch2D.height = 30;
  where.res.pitch2D.pitchInBytes = 40 * sizeof(float);
  cudaTextureDesc how = {};
  cudaTextureObject_t image = 0;
  cudaCreateTextureObject(&image, &where, &how, nullptr);
  sample<<<1, 40>>>(image, out);
}
