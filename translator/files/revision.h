// A git revision's files, copied to a temporary folder. The repository is only read.
#pragma once

#include "base/common.h"

typedef struct {
  char *temporary;
  char *top;  // the repository's top, in the copy; NULL if there is no copy
  char *path; // the file or folder that was asked for, in the copy
} Revision;

// `name` is REVISION or REVISION:PATH, in the repository around the working folder.
bool revision_copy(Revision *revision, const char *name, GError **error);

// Removes the copy.
void revision_clear(Revision *revision);
