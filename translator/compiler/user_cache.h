// Where `cc` and `build` keep what they make: $CUPORT_CACHE, or the user's cache.
#pragma once

#include "base/common.h"

// The absolute path of a folder there. It may not exist yet.
char *user_cache_path(const char *name);

// Makes such a folder. If it cannot be written, the error says how to choose another.
bool user_cache_make(const char *folder, GError **error);
