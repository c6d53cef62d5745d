#include "rules/shared/occurrences.h"

static void make_index(Occurrences *occurrences) {
  const Source *source = occurrences->source;
  if (occurrences->first)
    return;
  occurrences->first = g_hash_table_new(g_str_hash, g_str_equal);
  occurrences->next = g_new0(const Token *, source->token_count);
  for (guint i = source->token_count; i-- > 0;) {
    Token *word = &source->tokens[i];
    if (word->kind != TOKEN_WORD)
      continue;
    occurrences->next[i] = g_hash_table_lookup(occurrences->first, word->text);
    g_hash_table_insert(occurrences->first, (char *)word->text, word);
  }
}

const Token *occurrence_first(Occurrences *occurrences, const char *spelling) {
  make_index(occurrences);
  return g_hash_table_lookup(occurrences->first, spelling);
}

const Token *occurrence_after(Occurrences *occurrences, const Token *word) {
  make_index(occurrences);
  return occurrences->next[word - occurrences->source->tokens];
}

void occurrences_clear(Occurrences *occurrences) {
  g_clear_pointer(&occurrences->first, g_hash_table_unref);
  g_free((void *)occurrences->next);
}
