// What the user chose that changes how a file is read or ported.
#pragma once

#include <stdbool.h>

typedef struct {
  char **include_folders; // -I; NULL or NULL-terminated, like every list here
  char **defines;         // -D, as NAME or NAME=VALUE
  char **architectures;   // --arch
  bool launch_macro;
  bool native_warps;
} Settings;
