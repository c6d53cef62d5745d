// A quick look at a file's bytes, which spares most files the lexer. It errs towards yes:
// strings count, and so do any comments in the text.
#pragma once

#include "tables/table.h"

typedef struct {
  bool cuda;         // a distinctive name, a toolkit header, a launch or assembly
  bool common_names; // such as min, which mean CUDA's only where CUDA includes the file
  bool includes;
} Mentions;

// Adds to `mentions`, and stops as soon as that has CUDA.
void mentions_scan(const char *text, size_t size, const Table *table, Mentions *mentions);

enum { LONGEST_HEADER_NAME = 255 };

typedef struct {
  const char *rest, *end; // of the text
  char name[LONGEST_HEADER_NAME + 1];
  bool angled;
} IncludeScan;

// Moves on to the next thing that looks like an #include, and returns whether there is one.
bool mentions_next_include(IncludeScan *scan);
