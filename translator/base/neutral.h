// The names of a neutral port. Each follows from the CUDA name alone, so all workers and all later
// ports agree, and no two CUDA names share one. docs/one-source.md has the scheme.
#pragma once

#include "base/common.h"

typedef struct {
  char *prefix, *guard;
  char *header; // its path below the root
  char *root;   // of the sources; NULL if they include `header` as it is spelt
  bool on_include_path;
  GHashTable *taken; // the project's own words, with their places. Ours step aside by a "_"
} Neutral;

// Each argument may be NULL, for the default.
Neutral *neutral_new(const char *prefix, const char *header, const char *guard, GError **error);
void neutral_free(Neutral *neutral);

// These return interned strings.
const char *neutral_name(const Neutral *neutral, const char *cuda, const char *library);
// The same for the start of a name, which clashes with nothing.
const char *neutral_start(const Neutral *neutral, const char *cuda, const char *library);
const char *neutral_include(const Neutral *neutral, const char *header, const char *library);
const char *neutral_macro(const Neutral *neutral, const char *tail); // LAUNCH gives GPU_LAUNCH
const char *neutral_guard(const Neutral *neutral);

// Whether the text may hold a word that one of these could equal.
bool neutral_concerns(const Neutral *neutral, const char *text, size_t size);

// Whether an #include with this operand is of the neutral header.
bool neutral_is_header(const Neutral *neutral, const char *included);
