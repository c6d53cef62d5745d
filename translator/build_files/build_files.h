// Ports Makefiles and CMake files. Their edits and findings are like any source's.
#pragma once

#include "build_files/statement.h"
#include "edits/result.h"

// The variable by which a neutral build picks its vendor.
#define VENDOR_SWITCH "GPU_VENDOR"

Result *port_build_file(const char *path, const Settings *settings, const char *runtime_prefix);

void port_makefile(Porter *porter);
void port_cmake(Porter *porter);

// Applies --rename and --ext to the text and to the sorted edits that there are.
void port_renames(Changes *changes, const Renames *renames);
