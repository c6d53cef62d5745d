// The HIP compiler: finding it, and putting together and running its commands.
#pragma once

#include "base/words.h"

// $ROCM_PATH, or ROCm's usual place.
const char *rocm_folder(void);

// $HIPCXX, or else hipcc. If there is none, the error says how to get one.
GPtrArray *compiler_find(GError **error);

// Adds --offload-arch for `gpus` or, if that is NULL or empty, for those of $CUPORT_ARCH.
// Returns whether there are any.
bool compiler_add_gpus(GPtrArray *command, char *const *gpus);

// Adds what ported code in that language needs.
void compiler_add_language(GPtrArray *command, const char *language, const char *runtime_folder);

// Runs the command with this program's streams, and gives its exit status as a shell would.
int command_run(const GPtrArray *command);

// The command as a shell would take it.
char *command_text(const GPtrArray *command);

// A new folder under $TMPDIR, and its removal with the files in it.
char *scratch_new(GError **error);
void scratch_remove(const char *folder);
