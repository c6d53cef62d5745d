// The compiler that judges, and the GPUs that it compiles for.
#pragma once

#include "base/words.h"

typedef struct {
  GPtrArray *command;
  char *identity; // differs whenever the same command might give another verdict
  char **gpus;
} Toolchain;

// `command` may be NULL: then it is $HIPCXX, hipcc, or a clang with the headers of $ROCM_PATH.
bool toolchain_find(Toolchain *toolchain, const GPtrArray *command, char *const *gpus,
                    GError **error);
void toolchain_clear(Toolchain *toolchain);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Toolchain, toolchain_clear)
