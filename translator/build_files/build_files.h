// Ports build files. Their edits and findings are like any source's. Nothing is evaluated, and each
// file is read alone.
#pragma once

#include "base/file_kinds.h"
#include "build_files/porter.h"
#include "edits/result.h"

typedef struct {
  const char *path;
  const Table *table;
  const Settings *settings;
  const char *runtime_prefix; // what leads from the file to the folder that holds cuport/
  const char *shim;           // what leads from the file to a shim for the AMD build; or NULL
  const TreeIndex *tree;      // or NULL
} BuildFileRequest;

// A file that was only looked through, and holds no CUDA, has no `original` in the result.
Result *port_build_request(BuildFileRequest request);

void port_makefile(Porter *porter);
void port_cmake(Porter *porter);
void carry_cmake_helpers(const Porter *porter);
void port_autoconf(Porter *porter);
void port_torch_setup(Porter *porter);
void report_unported_kind(Porter *porter, BuildFileKind kind);

// Applies --rename and --ext to the text and to the sorted edits that there are.
void port_renames(Changes *changes, const Renames *renames);
