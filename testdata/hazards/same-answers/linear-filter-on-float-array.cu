// Right result: a finding at cudaFilterModeLinear when porting for gfx90a, or filtering in code.
// That GPU is reported to refuse a linearly filtered texture of 32-bit floats when it is created.
__global__ void resample(cudaTextureObject_t image, float *out) {
  out[threadIdx.x] = tex2D<float>(image, threadIdx.x * 0.75f, 0.5f);
}

void run(cudaArray_t floats, float *out) {
  cudaResourceDesc where = {};
  where.resType = cudaResourceTypeArray;
  where.res.array.array = floats;
  cudaTextureDesc how = {};
  how.filterMode = cudaFilterModeLinear;
  how.readMode = cudaReadModeElementType;
  cudaTextureObject_t image = 0;
  cudaCreateTextureObject(&image, &where, &how, nullptr);
  resample<<<1, 64>>>(image, out);
}
