// Reads one of nvcc's flags from a list of words, and says what the HIP compiler gets for it.
#pragma once

#include "builds/flag_table.h"

typedef struct {
  const BuildRow *row; // NULL for an operand, or a flag that is not in the table
  const char *value;   // NULL if it takes none, or lacks it
  int count;           // of the words that it takes up
} Flag;

// `words` is NULL-terminated and not empty.
Flag flag_read(char *const *words);

// The flag's values: a list is split at its commas, and a host compiler's flags at blanks too.
// Brackets, as in a Makefile's $(call a,b), are kept whole.
GStrv flag_values(Flag flag);

// Adds the HIP words for one of those values, or for none. Returns the row of a library that ROCm
// lacks, or else NULL.
const BuildRow *flag_translate(const BuildRow *row, const char *value, GPtrArray *words);
