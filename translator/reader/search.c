// Follows calls and macros from a token, and remembers what each function or macro holds.
#include "reader/lookup.h"

enum { FILTER_SIZE = 4096 };

void search_clear(Search *search) { g_clear_pointer(&search->known, g_hash_table_unref); }

static const Token *search_body(Search *search, const Definition *definition) {
  void *known;
  if (!search->known)
    search->known = g_hash_table_new(NULL, NULL);
  if (g_hash_table_lookup_extended(search->known, definition, NULL, &known))
    return known;
  // Entered as empty first, so that recursion ends.
  g_hash_table_insert(search->known, (void *)definition, NULL);
  const Token *found = NULL;
  search->depth++;
  for (const Token *token = definition->body.first; !found && token < definition->body.end; token++)
    found = search_at(search, token);
  search->depth--;
  g_hash_table_insert(search->known, (void *)definition, (void *)found);
  return found;
}

// By hash: whether the file or its own headers may have a macro of that name.
static const bool *macro_filter(const Unit *unit) {
  bool *filter = file_index(unit->file, "macros");
  if (filter)
    return filter;
  filter = g_new0(bool, FILTER_SIZE);
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source)
      filter[directive->operand->hash % FILTER_SIZE] |= directive->body != NULL;
  return file_keep_index(unit->file, "macros", filter, g_free);
}

bool search_is_macro(Search *search, const Token *word) {
  search->macros = search->macros ? search->macros : macro_filter(search->unit);
  return search->macros[word->hash % FILTER_SIZE];
}

// Most words are neither called nor macros, and need not be looked up.
static bool may_lead_on(Search *search, const Token *word) {
  return search->depth < LOOKUP_DEPTH &&
         (token_in(word + 1, "( <") || search_is_macro(search, word));
}

const Token *search_at(Search *search, const Token *token) {
  if (token->kind != TOKEN_WORD)
    return NULL;
  if (search->wanted(token))
    return token;
  const Definition *definition = may_lead_on(search, token) ? lookup(search->unit, token) : NULL;
  bool runs = definition && definition->name != token &&
              (definition->kind == DEFINES_MACRO ||
               (definition->kind == DEFINES_FUNCTION && token_in(token + 1, "( <") &&
                !tokens_find(definition->head, "__global__")));
  return runs ? search_body(search, definition) : NULL;
}

const Token *search_in(Search *search, Tokens tokens) {
  FOR_EACH_IN (token, tokens)
    if (search_at(search, token))
      return token;
  return NULL;
}

bool search_may_find(const Search *search) {
  for (guint i = search->unit->files->len; i-- > 0;) {
    const File *file = search->unit->files->pdata[i];
    if (file->mentions_cuda)
      FOR_EACH_KNOWN (token, file->source)
        if (search->wanted(token))
          return true;
  }
  return false;
}
