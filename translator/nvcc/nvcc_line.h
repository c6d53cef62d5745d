// An nvcc command line, sorted into what each step of a HIP build needs.
#pragma once

#include "base/settings.h"
#include "nvcc/flags.h"

typedef struct {
  Role phase; // ROLE_LINK unless a flag says otherwise
  // Each may be NULL.
  const char *output, *folder, *language, *standard, *c_standard, *host_compiler;
  const char *suffix;  // of an output that is no object and has no name
  const char *refusal; // why it cannot be carried out
  bool verbose, dry_run;
  // Each holds strings.
  GPtrArray *sources;
  GPtrArray *general; // flags for compiles that the others override, wherever they stand
  GPtrArray *compile; // the others
  GPtrArray *link;    // flags, objects and sources in their order; a source stands for its object
  GPtrArray *gpus;    // the AMD GPUs that it names
  GPtrArray *defines, *undefines, *include_folders;
  GPtrArray *run_arguments;
  GPtrArray *warnings;
  GStringChunk *strings;
} NvccLine;

// `words` leaves out the program's name. Option files are read from `folder`.
bool nvcc_line_read(NvccLine *line, char *const *words, const char *folder, GError **error);

void nvcc_line_clear(NvccLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NvccLine, nvcc_line_clear)

// As for clang's -x; NULL for an operand that only the linker reads.
const char *nvcc_line_language(const NvccLine *line, const char *source);
