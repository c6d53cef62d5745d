// A quick look at a file's bytes, which spares most files the lexer. It errs towards yes:
// comments and strings count.
#pragma once

#include "tables/table.h"

typedef struct {
  bool cuda;         // a distinctive name, a toolkit header, a launch or assembly
  bool common_names; // such as min, which mean CUDA's only where CUDA includes the file
  bool includes;
} Mentions;

Mentions mentions_scan(const char *text, size_t size, const Table *table);
