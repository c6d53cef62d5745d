// A command line as GCC and clang spell it: what it reads, and what it does.
#pragma once

#include "base/words.h"
#include "tables/table.h"

typedef struct {
  // Each holds strings.
  GPtrArray *words;           // with response files read in, and toolkits' headers put last
  GPtrArray *sources;         // the C and C++ files among the operands
  GPtrArray *include_folders; // also those of $CPATH and its kin
  GPtrArray *defines, *undefines, *preincludes;
  const char *output; // or NULL
  bool has_operands, reads_standard_input;
  bool makes_code, links;
  bool is_hip, is_cuda; // clang is asked to compile for a GPU
} GccLine;

// `words` leaves out the program's name.
GccLine gcc_line_read(const GPtrArray *words);

// Gives the CUDA names in its -D and -U flags the spellings that the ported sources have.
void gcc_line_port_macros(GccLine *line, const Table *table);

void gcc_line_clear(GccLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GccLine, gcc_line_clear)
