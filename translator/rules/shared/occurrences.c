#include "rules/shared/occurrences.h"

#include "reader/syntax.h"

// Tokens carry their hashes, which a GHashTable would work out again.
static const Token **slot_of(const Occurrences *occurrences, const char *spelling, guint hash) {
  for (guint at = hash * 0x9E3779B1U;; at++) {
    const Token **slot = &occurrences->first[at % occurrences->slot_count];
    if (!*slot || ((*slot)->hash == hash && token_is(*slot, spelling)))
      return slot;
  }
}

static void make_index(Occurrences *occurrences) {
  const Source *source = occurrences->source;
  if (occurrences->first)
    return;
  occurrences->slot_count = source->token_count + source->token_count / 4;
  occurrences->first = g_new0(const Token *, occurrences->slot_count);
  occurrences->next = g_new0(const Token *, source->token_count);
  for (guint i = source->token_count; i-- > 0;) {
    const Token *word = &source->tokens[i];
    if (word->kind != TOKEN_WORD)
      continue;
    const Token **slot = slot_of(occurrences, word->text, word->hash);
    occurrences->next[i] = *slot;
    *slot = word;
  }
}

const Token *occurrence_first(Occurrences *occurrences, const char *spelling) {
  make_index(occurrences);
  return *slot_of(occurrences, spelling, spelling_hash(spelling, strlen(spelling)));
}

const Token *occurrence_after(Occurrences *occurrences, const Token *word) {
  make_index(occurrences);
  return occurrences->next[word - occurrences->source->tokens];
}

void occurrences_clear(Occurrences *occurrences) {
  g_free((void *)occurrences->first);
  g_free((void *)occurrences->next);
}
