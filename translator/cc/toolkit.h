// A folder that stands in for an installed CUDA toolkit: bin/nvcc is cuport, include/ has CUDA's
// header names, and lib64/ leads to ROCm's libraries under CUDA's names.
#pragma once

#include "files/out_folder.h"
#include "port/job.h"
#include "writers/console.h"

// Defined for the files that a host compiler gets ported.
#define UNDER_BUILD_MACRO "CUPORT_UNDER_BUILD"

// For `cc --make-toolkit`. Its headers are a shim for the job's files. Trouble goes to the console.
void toolkit_write(const Job *job, const char *folder, Console *console);

// For `cuport build`: the one in the cache, which is written again if cuport or ROCm has changed.
// Returns its path, or NULL after printing why there is none.
char *toolkit_in_cache(void);

// The parts, for toolkit*.c.
typedef struct {
  const char *path; // absolute
  OutFolder *folder;
  const Table *table;
  Console *console;
} Toolkit;

void toolkit_put(const Toolkit *toolkit, const char *relative, const char *text);
void toolkit_link(const Toolkit *toolkit, const char *relative, const char *target);
void toolkit_put_libraries(const Toolkit *toolkit);
void toolkit_link_rocm_headers(const Toolkit *toolkit);

// The headers that builds look for. A shim's own come between the removal and the putting.
void toolkit_remove_headers(const Toolkit *toolkit);
void toolkit_put_headers(const Toolkit *toolkit, bool replaces);
