// Tells sources and build files by their names.
#pragma once

#include "base/common.h"

// Whether the path ends in a dot and one of the lower-case suffixes, in either letter case.
bool has_suffix_in(const char *path, const char *suffixes);

bool has_source_suffix(const char *path);

typedef enum { BUILD_FILE_NONE, BUILD_FILE_MAKE, BUILD_FILE_CMAKE, BUILD_FILE_OTHER } BuildFileKind;

BuildFileKind build_file_kind(const char *path);

static inline bool is_build_file(const char *path) {
  return build_file_kind(path) != BUILD_FILE_NONE;
}

// Whether a tree's port reads the file, which is no source, for what it says of CUDA.
static inline bool may_concern_build(const char *path) { return is_build_file(path); }
