// What rules produce for one file: edits, findings, and the headers that the ported code needs.
// Nothing is pretty-printed, so the bytes outside the edits stay as they were.
#pragma once

#include "reader/syntax.h"

typedef enum {
  EDIT_MECHANICAL, // a plain rename
  EDIT_ADAPTED,    // the runtime or a rewrite keeps the meaning
  EDIT_REVIEW,     // a person should look
} EditClass;

typedef struct {
  Range range; // of the original
  const char *text;
  const char *rule;
  EditClass class;
  const char *reason; // why, in a sentence; "" for a plain rename
} Edit;

typedef enum { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

typedef struct {
  Range range;
  Severity severity; // an error is something left that cannot be ported
  const char *rule;  // docs/findings.md has a section of this name
  const char *message, *advice;
  const char *condition; // the project's switch that it stands under, or ""
  bool once;             // of those with this rule and message, a run tells only the first
  // Set by changes_finish.
  guint line, column;
  const char *excerpt;  // the line, or the part of a long one around the finding
  guint excerpt_column; // of the finding, in the excerpt
} Finding;

typedef struct {
  const Token *token;
  const char *header;
} Need;

typedef struct {
  const Source *source;
  const char *runtime_prefix; // what leads from this file to the folder that holds cuport/
  const char *rule;           // the one running
  const char *reason;         // for the edits that follow; or NULL
  GArray *edits, *findings, *needs;
  GHashTable *parts; // the names of the runtime's parts that the ported file includes
  GHashTable *rows;  // those that a generated header must serve
  GStringChunk *strings;
  GHashTable *nesting; // from the text of an insertion by `surround` to its place among the others
  guint8 *closed;      // by byte; NULL while none is
} Changes;

Changes *changes_new(const Source *source, const char *runtime_prefix);
void changes_free(Changes *changes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Changes, changes_free)

static inline Range range_of(const Token *first, const Token *last) {
  return (Range){first->offset, last->end};
}
static inline Range range_over(Tokens tokens) { return range_of(tokens.first, tokens.end - 1); }
static inline Range range_at(guint offset) { return (Range){offset, offset}; }

// Replaces the bytes. Insertions at one place come out in this order: the ends of what `surround`
// put around the text before; directives, so that they start their line; the others, as they were
// made; and the starts of what is put around the text after.
void edit(Changes *changes, Range range, EditClass class, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Inserts text before the range, by the format, and `after` behind it. Such pairs nest, whichever
// rules make them.
void surround(Changes *changes, Range range, const char *after, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Removes a word, with one blank after it.
void drop_word(Changes *changes, const Token *word);

void report(Changes *changes, Range range, Severity severity, const char *rule, const char *advice,
            const char *format, ...) G_GNUC_PRINTF(6, 7);

// The last finding concerns the whole tree: see Finding.once.
void report_only_once(Changes *changes, Range range);

// The code at `token` needs these headers, separated by commas; NULL for none.
void need(Changes *changes, const Token *token, const char *headers);

// From now on, edits, findings and needs that start in the range are dropped.
void changes_close(Changes *changes, Range range);
void changes_reopen(Changes *changes); // all of the file
bool changes_is_closed(const Changes *changes, guint offset);

// The operand of an #include for a header, such as `<hip/hip_runtime.h>` or `"../cuport/warp.h"`.
const char *changes_spell_header(Changes *changes, const char *header, bool angled);

// The range's text with the edits made so far.
char *changes_render(Changes *changes, Range range);

// Sorts the edits and findings and gives the findings their lines. Overlapping edits are a bug
// in a rule; they fail here, so that no garbled file is written.
bool changes_finish(Changes *changes, GError **error);

// The text with sorted edits applied.
GBytes *edits_apply(GBytes *original, const GArray *edits);
