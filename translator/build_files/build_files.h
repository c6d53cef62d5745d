// Ports Makefiles and CMake files. Their edits and findings are like any source's.
#pragma once

#include "build_files/statement.h"
#include "edits/result.h"
#include "tables/table.h"

// The variable by which a neutral build picks its vendor.
#define VENDOR_SWITCH "GPU_VENDOR"

typedef struct {
  const char *path;
  const Table *table;
  const Settings *settings;
  const char *runtime_prefix; // what leads from the file to the folder that holds cuport/
  const char *shim;           // what leads from the file to a shim for the AMD build; or NULL
} BuildFileRequest;

Result *port_build_request(BuildFileRequest request);
Result *port_build_file(const char *path, const Settings *settings, const char *runtime_prefix);

void port_makefile(Porter *porter);
void port_cmake(Porter *porter);

// Applies --rename and --ext to the text and to the sorted edits that there are.
void port_renames(Changes *changes, const Renames *renames);
