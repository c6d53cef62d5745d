// Reads objects out of `ar` archives. The program `ar` cannot tell apart members of one name.
#pragma once

#include "base/common.h"

// The members of an archive, thin ones included, or else the file itself; as GBytes. It is empty
// for a file that cannot be read.
GPtrArray *objects_in(const char *path);
