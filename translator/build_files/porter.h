// What porting every kind of build file has in common: the file's state, and how edits, findings
// and the switch of a neutral build are made.
#pragma once

#include "base/dialect_flags.h"
#include "base/settings.h"
#include "edits/changes.h"
#include "files/tree_index.h"
#include "tables/table.h"

// The variable by which a neutral build picks its vendor.
#define VENDOR_SWITCH "GPU_VENDOR"

#define STEPS_SCRIPT "cuport/nvcc_steps.sh"

// A host compiler cannot tell HIP's platform by itself.
#define PLATFORM_FLAG "-D__HIP_PLATFORM_AMD__"

// HIP's status type is [[nodiscard]] and CUDA's is not. C++17, which ROCm needs, has no throw(T).
#define WARNING_FLAGS                                                                              \
  "-Wno-error=unused-value -Wno-error=unused-result -Wno-dynamic-exception-spec "                  \
  "-Wno-unused-command-line-argument"

// The commonest of the flags that only nvcc takes.
#define NVCC_FLAG "(?<![\\w-])(?:--?(?:gencode|generate-code|Xcompiler|Xptxas)|-arch[= ]sm_)"

// NVTX 3 needs no library, and ROCTX does.
#define TRACER "roctx64"
#define TRACER_REASON "NVTX 3 needs no library, and ROCTX, which takes its place, does."

// What a build reads from `nvcc --version`: the release that runtime/cuport/version.h presents.
#define NVCC_RELEASE "Cuda compilation tools, release 13.0, V13.0.0"

typedef struct {
  Changes *changes;
  const Settings *settings;
  const Table *table;
  const TreeIndex *tree; // or NULL
  const char *shim;      // what leads from this file to a shim for the AMD build; or NULL
  bool is_neutral;       // the statements that change stand twice, under VENDOR_SWITCH
  bool was_ported;       // by an earlier run, so HIP's flags stand beside any new ones of nvcc's
  GHashTable *variables; // see variables.h

  // How the file's language spells things.
  const char *open, *close; // of a variable's reference; NULL leaves paths alone
  const char *separator;    // between two flags that replace one
  const char *gpu_flag;     // what replaces a flag that names NVIDIA GPUs
  const char *host_flags;   // what follows an -I for the toolkit
  const char *openmp;       // what links the HIP compiler's OpenMP runtime; or NULL
  const char *filter;       // opens a call that fits computed flags to the HIP compiler; or NULL
  bool guards_pairs; // CMake would drop a second -Xarch_host, unless it is one with its value
  bool is_shared;    // a host compiler reads the flags at hand too
  bool lacks_tracer; // whatever links HIP's runtime must link TRACER too
  bool takes_steps;  // -lib, -dlink and -odir may stay, since a script carries them out

  // What the edits so far have called for.
  bool uses_gpus, uses_rocm, uses_filter, uses_openmp, relocatable;
} Porter;

char *porter_text(const Porter *porter, Range range);
bool porter_mentions(const Porter *porter, Range range, const char *text);
bool file_mentions(const Porter *porter, const char *text);

// The first match in the range of a pattern, which is a string literal; or an empty range.
Range porter_find(const Porter *porter, Range range, const char *pattern);
Range file_find(const Porter *porter, const char *pattern);
bool text_matches(const char *text, const char *pattern);
const GRegex *pattern_compiled(const char *pattern);

// An edit that is not mechanical, with its reason.
void adapt(Porter *porter, Range range, const char *reason, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// A warning whose cause is the same wherever it stands, so that a run tells it once.
void warn_once(Porter *porter, Range range, const char *rule, const char *advice,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

// Reports a flag of nvcc's in a statement that no edit from `first_edit` on has reached, unless the
// statement has a finding from `first_finding` on.
void report_flag_left(Porter *porter, Range statement, guint first_edit, guint first_finding);

// The ported tree must carry this part of the runtime.
void carry_part(const Porter *porter, const char *part);

// Replaces the edits from `first_edit` on, which lie in the whole lines of `range`, by a ported
// copy of those lines under a switch. `lines` are its if, else and end.
void put_under_switch(Porter *porter, Range range, guint first_edit, const char *const lines[3]);

// The GPUs that a ported build compiles for unless told otherwise.
char *default_gpus(const Settings *settings, const char *separator);
