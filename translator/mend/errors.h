// The compiler's errors, led back from the drafts to the CUDA sources.
#pragma once

#include "mend/drafts.h"

// clang reads a source once for the host, and once for each GPU.
typedef enum { PASS_HOST = 1, PASS_DEVICE = 2 } Pass;

typedef struct {
  Draft *draft; // NULL in a file that is not the project's
  guint offset; // in the CUDA source
} Place;

// The token of the CUDA source there, or NULL.
const Token *place_token(const Drafts *drafts, Place place);

typedef struct {
  Place place;
  char *path; // as the compiler spelt it; "" if it gave none
  guint line;
  char *text;
} Note;

typedef struct {
  GArray *notes; // the error itself, then its notes
  Place place;   // in a file that this run writes: where the error is, or what leads to it
  guint passes;  // those that refuse this place, with whatever words
  char *key;     // the same for the same error in any translation unit, whatever is mended
  char *fix;     // the compiler's own proposal, or NULL
  Range fix_range;
} Error;

static inline bool is_inclusion(const Note *note) {
  return g_str_has_prefix(note->text, "in file included from ");
}
static inline bool is_expansion(const Note *note) {
  return g_str_has_prefix(note->text, "expanded from ");
}

GPtrArray *errors_new(void);

// Adds those of one pass over `unit` that the list lacks, from a file of serialized diagnostics.
void errors_load(GPtrArray *errors, const Drafts *drafts, Draft *unit, Pass pass, const char *path);

// Adds one that the compiler gave no place.
void errors_add(GPtrArray *errors, Place place, Pass pass, const char *text);

static inline const Note *error_head(const Error *error) {
  return (Note *)(void *)error->notes->data;
}

bool error_is_missing_header(const Error *error);
