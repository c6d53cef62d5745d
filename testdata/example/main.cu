// Centres rows that count up from different levels, so each must come out as -15.5 ... 15.5.
#include <vector>

#include "centre.h"
#include "check.h"

int main() {
  const int rows = 1001;
  std::vector<float> readings(rows * kRowLength);
  for (size_t i = 0; i < readings.size(); i++) readings[i] = i;

  float *on_device;
  size_t bytes = readings.size() * sizeof(float);
  check(cudaMalloc(&on_device, bytes), "allocate");
  check(cudaMemcpy(on_device, readings.data(), bytes, cudaMemcpyHostToDevice), "upload");
  centre_rows(on_device, rows, 0);
  check(cudaMemcpy(readings.data(), on_device, bytes, cudaMemcpyDeviceToHost), "download");
  check(cudaFree(on_device), "free");

  int wrong = 0;
  for (size_t i = 0; i < readings.size(); i++) wrong += readings[i] != i % kRowLength - 15.5f;
  std::printf("%d of %zu readings are wrong\n", wrong, readings.size());
  return wrong != 0;
}
