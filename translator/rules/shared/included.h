// Questions about the headers that a file and its own headers include.
#pragma once

#include "reader/unit.h"

// A question that keeps its answer, so it may be asked at every use of a name.
typedef struct {
  const Unit *unit;
  bool (*wanted)(const Row *header);
  bool asked, found;
} HeaderQuestion;

// Whether some include is of a wanted header of the toolkit.
bool includes_wanted(HeaderQuestion *question);

// Whether the name is that of a header of C, C++ or POSIX, and so declares nothing of CUDA's.
bool is_system_header(const char *name);
