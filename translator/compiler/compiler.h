// The HIP compiler: finding it, and putting together its commands.
#pragma once

#include "base/settings.h"
#include "compiler/processes.h"
#include "compiler/rocm.h"

// $HIPCXX, or hipcc, or a clang for $ROCM_PATH. If there is none, the error says how to get one.
GPtrArray *compiler_find(GError **error);

// The path that a flag such as -print-resource-dir prints, or NULL if there is nothing there.
char *compiler_ask(const GPtrArray *compiler, const char *question);

// The archive of the helpers that clang's host code calls, as for bfloat16, which GCC's own library
// may lack; or NULL.
char *compiler_helpers(const GPtrArray *compiler);

// Adds --offload-arch for `gpus` or, if that is NULL or empty, for those of $CUPORT_ARCH.
// Returns whether there are any.
bool compiler_add_gpus(GPtrArray *command, char *const *gpus);

// Adds what ported code in that language needs.
void compiler_add_language(GPtrArray *command, const char *language, const char *runtime_folder);

// Turns off the warnings of what those flags prevent.
void compiler_disable_prevented_warnings(Settings *settings);

// The command as a shell would take it.
char *command_text(const GPtrArray *command);

// The folder that holds cuport/, for a compiler's -I.
char *runtime_include_folder(void);
