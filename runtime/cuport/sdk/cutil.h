// SPDX-License-Identifier: MIT
// Stands in for the error checks, timers and options of the CUDA 4 SDK. It needs no libcutil.
#ifndef CUPORT_SDK_CUTIL_H
#define CUPORT_SDK_CUTIL_H

#include "../detail/host_api.h"

#ifndef CUPORT_HIP_API
#include <cutil_inline.h>
#else

#include "../detail/sdk/compare.h"
#include "../detail/sdk/devices.h"
#include "../detail/sdk/stopwatch.h"

#include <vector>

enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 };

// These end in a block in the SDK, so programs leave out the semicolon.
#define CUPORT_CUT_CHECK(status, text)                                                             \
  {                                                                                                \
    cuport::sdk::check((status), text, __FILE__, __LINE__);                                        \
  }
#define CUDA_SAFE_CALL(call) CUPORT_CUT_CHECK(call, #call)
#define CUDA_SAFE_CALL_NO_SYNC(call) CUPORT_CUT_CHECK(call, #call)
#define CUDA_SAFE_THREAD_SYNC() CUPORT_CUT_CHECK(hipDeviceSynchronize(), "a kernel")
#define CU_SAFE_CALL(call) CUPORT_CUT_CHECK(call, #call)
#define CU_SAFE_CALL_NO_SYNC(call) CUPORT_CUT_CHECK(call, #call)
#define CUFFT_SAFE_CALL(call) CUPORT_CUT_CHECK(call, #call)
#define CUT_SAFE_CALL(call) CUPORT_CUT_CHECK(!(call), #call)
#define CUT_SAFE_MALLOC(call) CUPORT_CUT_CHECK(!(call), #call)
#define CUT_CHECK_ERROR(text) CUPORT_CUT_CHECK(hipGetLastError(), text)
#define CUT_DEVICE_INIT(count, words)                                                              \
  {                                                                                                \
    cuport::sdk::choose_device(count, (const char **)(words));                                     \
  }
#define CUT_EXIT(count, words) exit(EXIT_SUCCESS);

#define cutilSafeCall(call) cuport::sdk::check((call), #call, __FILE__, __LINE__)
#define cutilSafeCallNoSync cutilSafeCall
#define cutilDrvSafeCall cutilSafeCall
#define cutilDrvSafeCallNoSync cutilSafeCall
#define cufftSafeCall cutilSafeCall
#define cutilSafeThreadSync() cutilSafeCall(hipDeviceSynchronize())
#define cutilCheckError(call) cuport::sdk::check(!(call), #call, __FILE__, __LINE__)
#define cutilSafeMalloc cutilCheckError
#define cutilCheckMsg(text) cuport::sdk::check(hipGetLastError(), text, __FILE__, __LINE__)
#define cutilExit(count, words) exit(EXIT_SUCCESS)

inline hipError_t cutilDeviceSynchronize() { return hipDeviceSynchronize(); }
inline hipError_t cutilDeviceReset() { return hipDeviceReset(); }
inline int cutGetMaxGflopsDeviceId() { return cuport::sdk::fastest_device(); }
inline int cutilDeviceInit(int count, char **words) {
  return cuport::sdk::choose_device(count, const_cast<const char **>(words));
}

namespace cuport {
namespace sdk {

// A timer's number is its place here, plus one.
inline std::vector<Stopwatch> &timers() {
  static std::vector<Stopwatch> all;
  return all;
}

inline Stopwatch *timer(unsigned number) {
  return number && number <= timers().size() ? &timers()[number - 1] : nullptr;
}

inline CUTBoolean on_timer(unsigned number, void (Stopwatch::*action)()) {
  if (!timer(number))
    return CUTFalse;
  (timer(number)->*action)();
  return CUTTrue;
}

} // namespace sdk
} // namespace cuport

inline CUTBoolean cutCreateTimer(unsigned *timer) {
  cuport::sdk::timers().emplace_back();
  *timer = static_cast<unsigned>(cuport::sdk::timers().size());
  return CUTTrue;
}
inline CUTBoolean cutStartTimer(unsigned timer) {
  return cuport::sdk::on_timer(timer, &cuport::sdk::Stopwatch::start);
}
inline CUTBoolean cutStopTimer(unsigned timer) {
  return cuport::sdk::on_timer(timer, &cuport::sdk::Stopwatch::stop);
}
inline CUTBoolean cutResetTimer(unsigned timer) {
  return cuport::sdk::on_timer(timer, &cuport::sdk::Stopwatch::reset);
}
inline CUTBoolean cutDeleteTimer(unsigned timer) { return cutStopTimer(timer); }
inline float cutGetTimerValue(unsigned timer) {
  return cuport::sdk::timer(timer) ? cuport::sdk::timer(timer)->getTime() : 0;
}
inline float cutGetAverageTimerValue(unsigned timer) {
  return cuport::sdk::timer(timer) ? cuport::sdk::timer(timer)->getAverageTime() : 0;
}

inline CUTBoolean cutCheckCmdLineFlag(int count, const char **words, const char *name) {
  return CUTBoolean(cuport::sdk::argument(count, words, name) != nullptr);
}
inline CUTBoolean cutGetCmdLineArgumenti(int count, const char **words, const char *name, int *to) {
  const char *value = cuport::sdk::argument(count, words, name);
  if (value)
    *to = static_cast<int>(strtol(value, nullptr, 10));
  return CUTBoolean(value != nullptr);
}
inline CUTBoolean cutGetCmdLineArgumentf(int count, const char **words, const char *name,
                                         float *to) {
  const char *value = cuport::sdk::argument(count, words, name);
  if (value)
    *to = strtof(value, nullptr);
  return CUTBoolean(value != nullptr);
}
inline CUTBoolean cutGetCmdLineArgumentstr(int count, const char **words, const char *name,
                                           char **to) {
  const char *value = cuport::sdk::argument(count, words, name);
  if (value)
    *to = strdup(value);
  return CUTBoolean(value != nullptr);
}
inline char *cutFindFilePath(const char *name, const char *program) {
  return cuport::sdk::find_file(name, program);
}
inline void cutFree(void *memory) { free(memory); }

inline CUTBoolean cutComparefe(const float *expected, const float *found, unsigned count,
                               float epsilon) {
  return CUTBoolean(cuport::sdk::mostly_within(expected, found, count, epsilon, 0));
}
inline CUTBoolean cutComparef(const float *expected, const float *found, unsigned count) {
  return cutComparefe(expected, found, count, 0);
}
inline CUTBoolean cutComparei(const int *expected, const int *found, unsigned count) {
  return CUTBoolean(memcmp(expected, found, count * sizeof(int)) == 0);
}
inline CUTBoolean cutCompareL2fe(const float *expected, const float *found, unsigned count,
                                 float epsilon) {
  return CUTBoolean(cuport::sdk::near_in_norm(expected, found, count, epsilon));
}

#endif
#endif
