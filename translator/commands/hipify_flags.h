// hipify-perl's command line: one dash or two, any unambiguous start of a flag, either letter case.
#pragma once

#include "base/common.h"

typedef struct {
  bool examine, in_place, no_output, statistics, quiet, launch_macro, help, version;
  const char *output;
  // Lists with commas, or NULL.
  const char *excluded_folders, *excluded_files, *whitelist;
  GPtrArray *files;
} HipifyFlags;

// The flags point into `arguments`. The caller frees `files`, also after a failure.
bool hipify_flags_read(HipifyFlags *flags, char *const *arguments, GError **error);

void hipify_flags_print_help(void);
