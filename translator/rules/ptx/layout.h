// Fits the C++ for an asm statement around the statement's operands.
#pragma once

#include "rules/ptx/asm.h"

// The operands' expressions stay where they are, so that other rules may edit them and each is
// still evaluated once. What lies between them is replaced.
typedef struct {
  guint begin, end;
  char *text;
} Gap;

// A GArray of Gap, given a PtxTranslation for each of the statement's texts. NULL if the C++ cannot
// be kept clear of the parameters of the macro that it stands in.
GArray *ptx_layout(const Source *source, const AsmStatement *statement,
                   const GPtrArray *translations);
