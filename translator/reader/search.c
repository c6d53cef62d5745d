// Follows calls and macros from a token, and remembers what each function or macro holds.
#include "reader/facts.h"
#include "reader/lookup.h"

enum { MACRO_WORDS = 64 };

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

// A Bloom filter of the file's macros, as MACRO_WORDS words.
static const guint64 *macros_of(const File *file) {
  if (!file->macros) {
    ((File *)file)->macros = g_new0(guint64, MACRO_WORDS);
    FOR_EACH_DIRECTIVE (directive, file->source) {
      guint hash = directive->operand->hash;
      file->macros[hash / 64 % MACRO_WORDS] |= (guint64)(directive->body != NULL) << hash % 64;
    }
  }
  return file->macros;
}

bool search_is_macro(Search *search, const Token *word) {
  Unit *unit = (Unit *)search->unit;
  if (!unit->macros) {
    unit->macros = g_new0(guint64, MACRO_WORDS);
    FOR_EACH_POINTER (const File, file, unit->files) {
      const guint64 *restrict own = macros_of(file);
      guint64 *restrict all = unit->macros;
      for (int i = 0; i < MACRO_WORDS; i++)
        all[i] |= own[i];
    }
  }
  return unit->macros[word->hash / 64 % MACRO_WORDS] >> word->hash % 64 & 1;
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

static bool has_wanted_word(const File *file, bool (*wanted)(const Token *token)) {
  if (file->mentions_cuda)
    FOR_EACH_KNOWN (token, file->source)
      if (wanted(token))
        return true;
  return false;
}

bool search_may_find(const Search *search) {
  guint64 bit = fact_bit((void (*)(void))search->wanted);
  for (guint i = search->unit->files->len; i-- > 0;) {
    const File *file = search->unit->files->pdata[i];
    if (file->asked & bit ? file->facts & bit
                          : fact_keep(file, bit, has_wanted_word(file, search->wanted)))
      return true;
  }
  return false;
}
