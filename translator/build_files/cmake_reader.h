// Cuts a CMake file into commands and arguments. It evaluates nothing.
#pragma once

#include "reader/source.h"

typedef struct {
  char *name;        // in lower case
  Range range;       // from the name to the closing bracket
  Range lines;       // with the blanks and the comment on its lines
  GArray *arguments; // of Range; a quoted one with its quotes
} Command;

// Of Command. `unread` gains the Ranges that are none, such as a template's @PACKAGE_INIT@.
GArray *cmake_commands(const Source *source, GArray *unread);
