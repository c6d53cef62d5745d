// Lists of words, such as a command line.
#pragma once

#include "base/common.h"

// A list of words, which it owns.
static inline GPtrArray *words_new(void) { return g_ptr_array_new_with_free_func(g_free); }
void words_add(GPtrArray *words, ...) G_GNUC_NULL_TERMINATED;
void words_extend(GPtrArray *words, const GPtrArray *more);
void words_add_list(GPtrArray *words, char *const *list); // which may be NULL
bool words_hold(const GPtrArray *words, const char *word);
GStrv words_to_strv(const GPtrArray *words);

// Adds the words of an environment variable, split as a shell would.
bool words_add_variable(GPtrArray *words, const char *variable, GError **error);
