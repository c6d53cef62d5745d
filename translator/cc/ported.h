// The port behind one compiler command: its sources and the headers that they reach, in the cache.
//
// Which headers those are is first guessed from the #include lines. After a compile it is checked
// against what the compiler really read, since macros and default folders lead to others.
#pragma once

#include "cc/gcc_line.h"

typedef struct Ported Ported;

typedef struct {
  GccLine *line;          // its macros are ported too. It must outlive the port
  const GPtrArray *gpus;  // may be NULL
  bool all_are_cuda;      // whatever their suffixes, as under -x cu
  bool for_host_compiler; // most of its files have no CUDA, and none of those may fail for cuport
} PortRequest;

// Prints the findings. Returns NULL after trouble, which it prints too.
Ported *ported_new(PortRequest request);
void ported_free(Ported *ported);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ported, ported_free)

bool ported_has_changes(const Ported *ported);

// Each makes a compiler read the port, and list the files that it reads in the scratch folder.
// They print their own errors.
bool ported_give_clang(Ported *ported, GPtrArray *command, const char *scratch);
bool ported_give_gcc(Ported *ported, const char *scratch);

typedef enum {
  READ_THE_PORT,
  READ_UNPORTED, // a file that is ported now, so the compile must be run again
  READ_TROUBLE,  // which was printed
} Reading;

Reading ported_check(Ported *ported, const char *scratch, bool compile_failed);

// Mends what the compiler refuses in a source, and says so. `command` is as for MendRequest.
// Returns whether the port changed.
bool ported_mend(Ported *ported, const GPtrArray *command, const char *source);
