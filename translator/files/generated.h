// Reading a generated header back, before it is replaced.
#pragma once

#include "base/generated.h"

// Sets `text` to the file's, or to NULL if there is none. Fails if the file is not cuport's, or
// does not start with `first_line`, which is a GENERATED_LINE.
bool generated_read(const char *path, const char *first_line, char **text, GError **error);
