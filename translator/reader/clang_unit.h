// For the files that call libclang, and no others.
#pragma once

#include "base/common.h"

#include <clang-c/Index.h>

typedef enum { PARSE_TOKENS, PARSE_REFERENCES, PARSE_TYPES, PARSE_KIND_COUNT } ParseKind;

// Parses a buffer as C++, with no header. Only PARSE_TYPES gives a warning, that of a missing
// initialiser. The unit lasts until the next parse of that kind.
CXTranslationUnit libclang_parse(const char *text, size_t size, ParseKind kind);
