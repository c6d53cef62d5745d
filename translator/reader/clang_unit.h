// For the files that call libclang, and no others.
#pragma once

#include "base/common.h"

#include <clang-c/Index.h>

// Parses a buffer as C++, with no header and no warning but the one named, which may be NULL.
CXTranslationUnit libclang_parse(const char *text, size_t size, unsigned options,
                                 const char *warning);
