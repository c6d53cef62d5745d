// The flags that a tree's build files plainly give a source, for a run with no -p.
#pragma once

#include "base/words.h"

typedef struct {
  GPtrArray *folders, *defines;
  GPtrArray *optional_defines; // those that may lead to a header which only the build finds
  int standard;                // of C++, such as 17
  bool is_separable;           // device code is linked across sources
} BuildFlags;

// Reads the nearest Makefile, or the CMakeLists.txt, from the source's folder upwards. Above `root`
// it stops at a folder that has neither. Conditionals are decided as defaults.h says, unless the
// build has a port of its own, whose switch would choose other branches.
BuildFlags build_flags_for(const char *source, const char *root, bool has_own_port);
void build_flags_clear(BuildFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuildFlags, build_flags_clear)
