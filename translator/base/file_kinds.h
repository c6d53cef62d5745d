// Tells sources and build files by their names.
#pragma once

#include "base/common.h"

// Whether the path ends in a dot and one of the lower-case suffixes, in either letter case.
bool has_suffix_in(const char *path, const char *suffixes);

bool has_source_suffix(const char *path);

typedef enum {
  BUILD_FILE_NONE,
  BUILD_FILE_MAKE,
  BUILD_FILE_CMAKE,
  BUILD_FILE_AUTOCONF,
  BUILD_FILE_OTHER,  // of a build system that is not ported
  BUILD_FILE_PYTHON, // it may build a PyTorch extension
  // These are only looked through for CUDA.
  BUILD_FILE_CYTHON,
  BUILD_FILE_TEMPLATE,
  BUILD_FILE_FORTRAN,
  BUILD_FILE_SCRIPT,
} BuildFileKind;

BuildFileKind build_file_kind(const char *path);

// Whether its name says that it describes a build.
bool is_build_file(const char *path);

// Whether a tree's port reads the file, which is no source, for what it says of CUDA.
static inline bool may_concern_build(const char *path) {
  return build_file_kind(path) != BUILD_FILE_NONE;
}
