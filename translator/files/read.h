// Reading files.
#pragma once

#include "base/file_kinds.h"

// The bytes of a regular file of at most 256 MB. An error names the file and the cause.
GBytes *read_file(const char *path, GError **error);

// The same for a file that is only passed on, and may be larger than memory.
GBytes *read_mapped(const char *path, GError **error);

// Fails as soon as there is more than a source may have.
GBytes *read_standard_input(GError **error);

// Whether both paths lead to one file, which exists.
bool is_same_file(const char *a, const char *b);
