// The main program around a suite, for a real GPU of either vendor. It is included before the
// suite, reads the input from stdin, and prints the GPU's name, each kernel's tolerance and rows.
#ifndef RUNNER_H
#define RUNNER_H

#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUNNER_API(name) hip##name
using RunnerProperties = hipDeviceProp_t;
#else
#include <cuda_runtime.h>
#define RUNNER_API(name) cuda##name
using RunnerProperties = cudaDeviceProp;
#endif

namespace runner {

struct Kernel {
  const char *name;
  void (*function)(const unsigned *, unsigned *);
  unsigned units, rows;
  dim3 block;
};

inline std::vector<Kernel> kernels;

inline void check(RUNNER_API(Error_t) status, const char *what) {
  if (status != RUNNER_API(Success)) {
    std::fprintf(stderr, "%s: %s\n", what, RUNNER_API(GetErrorString)(status));
    std::exit(1);
  }
}

inline unsigned *upload(const std::vector<unsigned> &words) {
  unsigned *copy = nullptr;
  const size_t size = words.size() * sizeof(unsigned);
  check(RUNNER_API(Malloc)(&copy, size), "allocating");
  check(RUNNER_API(Memcpy)(copy, words.data(), size, RUNNER_API(MemcpyHostToDevice)), "copying");
  return copy;
}

inline void run(const Kernel &kernel, const std::vector<unsigned> &input) {
  const size_t threads = size_t{kernel.block.x} * kernel.block.y * kernel.block.z;
  std::vector<unsigned> words(threads * kernel.rows);
  unsigned *out = upload(words);
  kernel.function<<<1, kernel.block>>>(upload(input), out);
  check(RUNNER_API(GetLastError)(), kernel.name);
  const size_t size = words.size() * sizeof(unsigned);
  check(RUNNER_API(Memcpy)(words.data(), out, size, RUNNER_API(MemcpyDeviceToHost)), kernel.name);
  std::printf("\n#units %s %u", kernel.name, kernel.units);
  for (size_t n = 0; n < words.size(); n++) {
    if (n % threads == 0)
      std::printf("\n%s.%zu", kernel.name, n / threads);
    std::printf(" %x", words[n]);
  }
}

} // namespace runner

#define RECORDED_REGISTER(name, units, rows, ...)                                                  \
  static const bool name##_registered =                                                            \
      (runner::kernels.push_back({#name, name, units, rows, dim3(__VA_ARGS__)}), true);

int main() {
  std::vector<unsigned> input;
  for (unsigned word = 0; std::fread(&word, sizeof word, 1, stdin) == 1;)
    input.push_back(word);
  RunnerProperties properties;
  runner::check(RUNNER_API(GetDeviceProperties)(&properties, 0), "finding a GPU");
  std::printf("# %s", properties.name);
  for (const runner::Kernel &kernel : runner::kernels)
    runner::run(kernel, input);
}

#endif
