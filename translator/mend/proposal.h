// A mend, and what the function that proposes one may ask and do.
#pragma once

#include "mend/compilations.h"
#include "reader/match.h"
#include "reader/signatures.h"

#define MEND_RULE "mend"

// The conditions under which a mend's text counts. They change nothing for nvcc or a host compiler.
#define IF_HIP "#ifdef __HIP__"
#define IF_DEVICE_PASS "#ifdef __HIP_DEVICE_COMPILE__"
#define UNLESS_HOST_PASS "#if !defined(__HIP__) || defined(__HIP_DEVICE_COMPILE__)"

typedef struct {
  Draft *draft;
  Edit edit;
} DraftEdit;

typedef struct {
  Draft *draft;
  Range range;
} Extent;

typedef struct Mend {
  GArray *edits;            // of DraftEdit
  GArray *extents;          // the code whose meaning it touches: a new error there is its doing
  GString *identity;        // the same for two mends with the same edits
  GHashTable *targets;      // from the key of each error that it is for, to the note it answers
  const char *part;         // of the runtime, which its text includes; or NULL
  const struct Mend *cause; // the mend that brought those errors, or NULL
  bool is_tested;           // the compiler has seen it
  bool is_drafted;          // in the text that the latest verdicts are on
  bool is_partial;          // its errors are left, for another cause
  bool is_rejected;
  GStringChunk *strings;
} Mend;

Mend *mend_new(void);
void mend_free(void *data);

typedef struct {
  const Drafts *drafts;
  const Compilation *compilation;
  const Error *error;
  const Note *note; // the one that the table's row matched; the error itself if the row names none
  const char *name; // what the row's patterns captured last, or ""
  const char *reason; // the row's
  Mend *mend;
  bool is_barred; // an edit was in a file that is not written, or in text that is to be left alone
} Proposal;

static inline const Token *token_at(const Proposal *proposal, Place place) {
  return place_token(proposal->drafts, place);
}

// The token with that text at the note, or in the macros that were expanded there; or NULL.
const Token *token_spelt(const Proposal *proposal, const Note *note, const char *text);

// The function whose head or body holds the token, which may be NULL; or NULL.
const Signature *function_at(const Token *token);

// The function's declarations and its definition, in all that the translation unit reads.
GPtrArray *declarations_of(const Proposal *proposal, const Signature *function);

// These edit the file that holds the token.
void replace(Proposal *proposal, const Token *token, Range range, const char *text);
void insert_before(Proposal *proposal, const Token *token, const char *text);
void insert_after(Proposal *proposal, const Token *token, const char *text);

// The same for whole lines, separated by "\n". The token's line is broken if need be.
void insert_lines_before(Proposal *proposal, const Token *token, const char *lines);
void insert_lines_after(Proposal *proposal, const Token *token, const char *lines);

// Gives a function specifiers, in the builds that meet the condition; or in all, if that is NULL.
void add_specifiers(Proposal *proposal, const Signature *function, const char *condition,
                    const char *specifiers);

// Includes a part of the runtime in the file that holds the token, before any use.
void include_part(Proposal *proposal, const Token *token, const char *part);

// A new error among these tokens is the mend's doing. So is one on a line that it edits.
void answer_for(Proposal *proposal, const Token *first, const Token *last);
