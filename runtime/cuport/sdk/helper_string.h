// SPDX-License-Identifier: MIT
// Stands in for the command-line helpers of CUDA's samples. A copy on the include path wins.
#ifndef CUPORT_SDK_HELPER_STRING_H
#define CUPORT_SDK_HELPER_STRING_H

#if __has_include(<helper_string.h>) && !defined(CUPORT_SDK_IS_ABSENT)
#include <helper_string.h>
#else

#include "../detail/sdk/arguments.h"

#ifndef EXIT_WAIVED
#define EXIT_WAIVED 2
#endif

inline bool checkCmdLineFlag(int count, const char **words, const char *name) {
  return cuport::sdk::argument(count, words, name) != nullptr;
}

inline int getCmdLineArgumentInt(int count, const char **words, const char *name) {
  const char *value = cuport::sdk::argument(count, words, name);
  return value ? static_cast<int>(strtol(value, nullptr, 10)) : 0;
}

inline float getCmdLineArgumentFloat(int count, const char **words, const char *name) {
  const char *value = cuport::sdk::argument(count, words, name);
  return value ? strtof(value, nullptr) : 0;
}

inline bool getCmdLineArgumentString(int count, const char **words, const char *name, char **text) {
  *text = const_cast<char *>(cuport::sdk::argument(count, words, name));
  return *text != nullptr;
}

inline char *sdkFindFilePath(const char *name, const char *program) {
  return cuport::sdk::find_file(name, program);
}

#endif
#endif
