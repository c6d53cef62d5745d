// SPDX-License-Identifier: MIT
// Options and data files, as the programs of NVIDIA's SDKs take them.
#ifndef CUPORT_DETAIL_SDK_ARGUMENTS_H
#define CUPORT_DETAIL_SDK_ARGUMENTS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <strings.h>

namespace cuport {
namespace sdk {

// The value of the last --name=value, in either letter case; "" if it has none, or null.
inline const char *argument(int count, const char **words, const char *name) {
  const char *value = nullptr;
  size_t length = strlen(name);
  for (int i = 1; i < count; i++) {
    const char *word = words[i] + strspn(words[i], "-");
    if (strncasecmp(word, name, length) == 0 && (word[length] == '=' || !word[length]))
      value = word + length + (word[length] == '=');
  }
  return value;
}

// Looks in the working folder and beside the program, and in data/ there. The caller frees it.
inline char *find_file(const char *name, const char *program) {
  std::string beside = program ? program : "";
  beside.erase(beside.rfind('/') + 1);
  for (const std::string &folder : {std::string("./"), std::string("./data/"),
                                    std::string("../data/"), beside, beside + "data/"}) {
    std::string path = folder + name;
    if (FILE *file = fopen(path.c_str(), "rb")) {
      fclose(file);
      return strdup(path.c_str());
    }
  }
  return nullptr;
}

} // namespace sdk
} // namespace cuport

#endif
