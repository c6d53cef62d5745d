// Where the parts of ROCm are.
#pragma once

#include "base/words.h"

// $ROCM_PATH, or the ROCm that the compiler belongs to, or its usual place.
const char *rocm_folder(void);

// Whether an entry of an include folder is ROCm's, such as hipblas. It may share /usr/include.
bool is_rocm_header_folder(const char *name);

// The absolute path of one of ROCm's library files, or NULL if it is not installed.
char *rocm_library(const char *name);

// The folder of those files, or NULL.
char *rocm_library_folder(void);

// A clang, with the flags that lead it to a ROCm that has no hipcc; or NULL.
GPtrArray *rocm_plain_clang(void);
