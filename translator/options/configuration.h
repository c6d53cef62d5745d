// The configuration file: a project's options, so that a bare command repeats a port. Its keys are
// the long options themselves, so a new option needs nothing here. docs/configuration.md gives
// the format.
#pragma once

#include "base/common.h"

typedef struct {
  const char *command;
  const GOptionEntry *const *shared; // NULL-terminated; the keys of any part of the file
  const GOptionEntry *own;           // the keys of the command's section; may be NULL
  char ***operands;                  // the key `path`
  const char *destinations;          // see Usage
} Keys;

// The nearest file from the working folder up to the repository's root, or NULL.
char *configuration_find(void);

// Sets the options that the command line left unset. An error names the file and the line.
bool configuration_apply(const char *path, Keys keys, GError **error);
