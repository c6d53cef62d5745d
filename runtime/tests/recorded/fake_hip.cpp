// Stands in for the HIP library, so that an unmodified program runs on the host and its kernels in
// the simulator. Each call is a line on stdout that starts with @; whole_program.py answers on
// stdin.
#include <hip/hip_runtime_api.h>
#include <iostream>
#include <map>

namespace {

std::map<const void *, const char *> &kernel_names() {
  static std::map<const void *, const char *> names;
  return names;
}

dim3 pushed_grid, pushed_block;

size_t answer() {
  size_t number = 0;
  std::cin >> number;
  return number;
}

} // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,performance-no-int-to-ptr): clang's names and addresses
extern "C" {

char __hip_fatbin, __hip_fatbin_; // as clang 22 and clang 19 name it
void *__hip_gpubin_handle_;
void *__hipRegisterFatBinary(void *binary) { return binary; }
void __hipUnregisterFatBinary(void *) {}
void __hipRegisterVar() {}

void __hipRegisterFunction(void *, const void *stub, const char *name) {
  kernel_names()[stub] = name;
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t, hipStream_t) {
  pushed_grid = grid;
  pushed_block = block;
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3 *grid, dim3 *block, size_t *, hipStream_t *) {
  *grid = pushed_grid;
  *block = pushed_block;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void *stub, dim3 grid, dim3 block, void **arguments, size_t,
                           hipStream_t) {
  if (grid.x * grid.y * grid.z != 1)
    return hipErrorNotSupported;
  std::cout << "@launch " << kernel_names().at(stub) << ' ' << block.x << ' ' << block.y << ' '
            << block.z << '\n';
  while (const size_t size = answer()) {
    const auto *bytes = static_cast<const unsigned char *>(*arguments++);
    for (size_t n = 0; n < size; n++)
      std::cout << +bytes[n] << ' ';
    std::cout << '\n';
  }
  return hipSuccess;
}

hipError_t hipMalloc(void **pointer, size_t size) {
  std::cout << "@allocate " << size << '\n';
  *pointer = reinterpret_cast<void *>(answer());
  return hipSuccess;
}

hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) {
  if (kind != hipMemcpyDeviceToHost)
    return hipErrorNotSupported;
  std::cout << "@read " << reinterpret_cast<size_t>(from) << ' ' << size << '\n';
  for (size_t n = 0; n < size; n++)
    static_cast<unsigned char *>(to)[n] = answer();
  return hipSuccess;
}

hipError_t hipFree(void *) { return hipSuccess; }
}
// NOLINTEND(bugprone-reserved-identifier,performance-no-int-to-ptr)
