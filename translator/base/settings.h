// What the user chose that changes how a file is read or ported.
#pragma once

#include "base/neutral.h"
#include "base/renames.h"

// For a build that is told no GPU.
#define DEFAULT_GPU "gfx90a"

// Which #line directives a port gets, so that a compiler speaks of the CUDA source.
typedef enum { LINES_NONE, LINES_NUMBERED, LINES_NAMED } LineDirectives;

typedef struct {
  char **include_folders; // -I; NULL or NULL-terminated, like every list here
  char **defines;         // -D, as NAME or NAME=VALUE
  char **undefines;       // -U, which wins over -D
  char **architectures;   // --arch
  char **disabled_rules;  // --disable
  char **error_rules;     // --error
  char *cuda_path;        // --cuda-path, or NULL
  Renames *renames;       // NULL when there are none
  const char *tree_root;  // of the plan, if it has a folder: headers elsewhere keep their names
  Neutral *neutral;       // NULL unless the target is neutral
  bool shim;              // the sources stay as they are; write_shim sets it
  bool mends;             // --mend
  bool knows_all_macros;  // the flags are the build's own, so a macro that nothing defines is off
  bool separable;         // the compile at hand has -fgpu-rdc
  bool launch_macro;
  bool native_warps;
  LineDirectives line_directives;
} Settings;
