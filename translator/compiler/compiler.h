// The HIP compiler: finding it, and putting together its commands.
#pragma once

#include "compiler/processes.h"

// $ROCM_PATH, or the ROCm that the compiler belongs to, or its usual place.
const char *rocm_folder(void);

// Whether an entry of an include folder is ROCm's, such as hipblas. It may share /usr/include.
bool is_rocm_header_folder(const char *name);

// The absolute path of one of ROCm's library files, or NULL if it is not installed.
char *rocm_library(const char *name);

// $HIPCXX, or else hipcc. If there is none, the error says how to get one.
GPtrArray *compiler_find(GError **error);

// The path that a flag such as -print-resource-dir prints, or NULL if there is nothing there.
char *compiler_ask(const GPtrArray *compiler, const char *question);

// Adds --offload-arch for `gpus` or, if that is NULL or empty, for those of $CUPORT_ARCH.
// Returns whether there are any.
bool compiler_add_gpus(GPtrArray *command, char *const *gpus);

// Adds what ported code in that language needs.
void compiler_add_language(GPtrArray *command, const char *language, const char *runtime_folder);

// The command as a shell would take it.
char *command_text(const GPtrArray *command);

// The folder that holds cuport/, for a compiler's -I.
char *runtime_include_folder(void);
