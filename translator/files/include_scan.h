// Finds what looks like an #include in bytes that were not lexed, so comments count too.
#pragma once

#include "base/common.h"

enum { LONGEST_HEADER_NAME = 255 };

typedef struct {
  const char *rest, *end; // of the text
  char name[LONGEST_HEADER_NAME + 1];
  bool angled;
} IncludeScan;

// Moves on to the next thing that looks like an #include, and returns whether there is one.
bool include_scan_next(IncludeScan *scan);

// Reads the name in the brackets or quotes that open the rest of the text.
bool include_scan_name(IncludeScan *scan);
