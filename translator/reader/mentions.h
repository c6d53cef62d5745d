// A quick look at a file's bytes, which spares most files the lexer. It errs towards yes:
// strings count, and so do any comments in the text.
#pragma once

#include "files/include_scan.h"
#include "tables/table.h"

typedef struct {
  bool cuda;         // a distinctive name, a toolkit header, a launch or assembly
  bool common_names; // such as min, which mean CUDA's only where CUDA includes the file
  bool includes;
} Mentions;

// Adds to `mentions`, and stops as soon as that has CUDA.
void mentions_scan(const char *text, size_t size, const Table *table, Mentions *mentions);

// Adds to a set of strings the words outside comments that the tables know, or that are spelt like
// HIP's or the runtime's; and, behind a "#", the names of the macros that the text defines.
void mentions_collect(const char *text, size_t size, const Table *table, GHashTable *names);
