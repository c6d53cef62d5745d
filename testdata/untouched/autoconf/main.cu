__global__ void work(float *v) { v[threadIdx.x] *= 2; }

int main() {
  work<<<1, 1>>>(nullptr);
  return cudaDeviceSynchronize();
}
