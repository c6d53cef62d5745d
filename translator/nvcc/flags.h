// Reads one of nvcc's flags from a list of words, and says what the HIP compiler gets for it.
#pragma once

#include "nvcc/flag_table.h"

typedef struct {
  const BuildRow *row; // NULL for an operand, or a flag that is not in the table
  const char *value;   // NULL if it takes none, or lacks it
  int count;           // of the words that it takes up
} Flag;

// `words` is NULL-terminated and not empty.
Flag flag_read(char *const *words);

// Whether the word is a flag whose value is the next word.
bool flag_takes_next(const char *word);

// The values of a flag on a command line, as nvcc cuts them: a list at its commas, and one for
// another program as a shell would, too.
GStrv flag_values(Flag flag);

// The same for a flag as a build file spells it, before make or a shell has read it. Brackets, as
// in
// $(call a,b), are kept whole.
GStrv flag_written_values(Flag flag);

// Adds the HIP words for one of those values, or for none. Returns the row of a library that ROCm
// lacks, or else NULL.
const BuildRow *flag_translate(const BuildRow *row, const char *value, GPtrArray *words);
