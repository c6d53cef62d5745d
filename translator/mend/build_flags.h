// The flags that a tree's build files plainly give a source, for a run with no -p.
#pragma once

#include "base/words.h"

typedef struct {
  GPtrArray *folders, *defines;
  int standard;      // of C++, such as 17
  bool is_separable; // device code is linked across sources
} BuildFlags;

// Reads the nearest Makefile, or the CMakeLists.txt, from the source's folder upwards. Above `root`
// it stops at a folder that has neither. What stands in a conditional is left out, as it may be
// off.
BuildFlags build_flags_for(const char *source, const char *root);
void build_flags_clear(BuildFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuildFlags, build_flags_clear)
