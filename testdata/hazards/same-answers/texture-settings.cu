// Expected: findings. HIP uses addressMode[0] for every axis, refuses any maxAnisotropy but 0 and a
// pitch that is no multiple of 256, and on gfx90a refuses linear filtering of 3D arrays.
cudaTextureObject_t panorama(float *pixels, int width, int height) {
  cudaResourceDesc source = {};
  source.resType = cudaResourceTypePitch2D;
  source.res.pitch2D.devPtr = pixels;
  source.res.pitch2D.desc = cudaCreateChannelDesc<float>();
  source.res.pitch2D.width = width;
  source.res.pitch2D.height = height;
  source.res.pitch2D.pitchInBytes = width * sizeof(float);
  cudaTextureDesc reading = {};
  reading.normalizedCoords = 1;
  reading.addressMode[0] = cudaAddressModeWrap;
  reading.addressMode[1] = cudaAddressModeClamp;
  reading.maxAnisotropy = 1;
  cudaTextureObject_t made = 0;
  cudaCreateTextureObject(&made, &source, &reading, nullptr);
  return made;
}
cudaTextureObject_t volume(cudaArray_t voxels) {
  cudaResourceDesc source = {};
  source.resType = cudaResourceTypeArray;
  source.res.array.array = voxels;
  cudaTextureDesc reading = {};
  reading.filterMode = cudaFilterModeLinear;
  cudaTextureObject_t made = 0;
  cudaCreateTextureObject(&made, &source, &reading, nullptr);
  return made;
}
__global__ void sample(cudaTextureObject_t voxels, float *out) { *out = tex3D<float>(voxels, 1.f, 1.f, 1.f); }
