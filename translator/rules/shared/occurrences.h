// Where each word of a file stands. The index is made when it is first asked, so a rule that
// looks for many words is still linear, and one that looks for none pays nothing.
#pragma once

#include "reader/source.h"

typedef struct {
  const Source *source;
  const Token **first; // a hash table of the first token of each spelling
  guint slot_count;
  const Token **next; // by token
} Occurrences;

void occurrences_clear(Occurrences *occurrences);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Occurrences, occurrences_clear)

// These follow the order of the source's tokens, and give NULL at the end. `word` is one of them.
const Token *occurrence_first(Occurrences *occurrences, const char *spelling);
const Token *occurrence_after(Occurrences *occurrences, const Token *word);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_OCCURRENCE(token, occurrences, spelling)                                          \
  for (const Token *token = occurrence_first(occurrences, spelling); token;                        \
       token = occurrence_after(occurrences, token))

// Those after `word`, and before `end`.
#define FOR_EACH_LATER(token, occurrences, word, end)                                              \
  for (const Token *token = (word);                                                                \
       (token = occurrence_after(occurrences, token)) && token < (end);)
// NOLINTEND(bugprone-macro-parentheses)
