// A source as `compare` reads it: one flat list of words in the text's order, with no layout.
#pragma once

#include "base/settings.h"
#include "reader/source.h"

typedef struct {
  const char *text;
  Range range;
  bool in_comment;
} Word;

#define DIRECTIVE_END "\n"

typedef struct {
  const Table *table;
  const Settings *settings;
  bool without_comments, without_includes;
  char **ignored_includes; // globs; may be NULL
  bool exact_strings;      // otherwise a toolkit name in a string may be ported or not
  GHashTable *hip_headers; // by the last part of their names
  GStringChunk *strings;
} Reading;

// Sets the last two members.
void reading_start(Reading *reading);
void reading_clear(Reading *reading);

// A copy that lasts as long as the reading.
const char *reading_keep(const Reading *reading, const char *text);

// A GArray of Word. Includes of ROCm's headers and of cuport's are left out, since every porter
// chooses and places those differently, and a missing one does not compile. All include
// guards and `#pragma once` are the same word.
GArray *words_of(const Reading *reading, const Source *source);

bool is_toolkit_include(const Reading *reading, const HeaderName *header);
bool is_ignored_include(const Reading *reading, const HeaderName *header);

// The macro of the file's include guard, or NULL.
const char *guard_name(const Source *source);
bool is_pragma_once(const Directive *directive);

static inline bool word_is(const Word *word, const char *text) {
  return g_str_equal(word->text, text);
}

// 1 for an opening bracket, -1 for a closing one, or else 0.
int word_nesting(const Word *word);

// The name that a port without cuport's runtime has for a row that has a HIP name.
char *plain_hip_name(const Row *row);
