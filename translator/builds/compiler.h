// The HIP compiler: finding it, and putting together and running its commands.
#pragma once

#include "base/common.h"

// For a build file that is told no GPU.
#define DEFAULT_GPU "gfx90a"

// A list of words, which it owns.
static inline GPtrArray *words_new(void) { return g_ptr_array_new_with_free_func(g_free); }
void words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;
void words_extend(GPtrArray *words, const GPtrArray *more);
void words_add_list(GPtrArray *words, char *const *list); // which may be NULL
bool words_hold(const GPtrArray *words, const char *word);
GStrv words_to_strv(const GPtrArray *words);

// Adds the words of an environment variable, split as a shell would.
bool words_add_variable(GPtrArray *words, const char *variable, GError **error);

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
