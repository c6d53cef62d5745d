// Errors that only a linker shows.
#pragma once

#include "mend/compilations.h"

#define HOST_TAKES_ADDRESS "a host variable holds the address of __device__ function"

// Adds the device linker's undefined symbols. Returns whether the log has any.
bool link_errors_read(const Drafts *drafts, Compilation *compilation, const char *log);

// Adds what the host's linker will refuse, and no pass does.
void link_errors_foresee(const Drafts *drafts, Compilation *compilation);
