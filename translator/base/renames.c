#include "base/renames.h"

typedef struct {
  char *old, *new;
} Pair;

struct Renames {
  GArray *words, *suffixes; // of Pair; a suffix has its dot
};

static void pair_clear(void *data) {
  Pair *pair = data;
  g_free(pair->old);
  g_free(pair->new);
}

static void add_pair(GArray *pairs, Pair pair) { g_array_append_val(pairs, pair); }

static char *with_initial(const char *word, char (*convert)(char)) {
  char *copy = g_strdup(word);
  *copy = convert(*copy);
  return copy;
}

static void add_letter_cases(GArray *pairs, const char *old, const char *new) {
  g_autofree char *old_lower = g_ascii_strdown(old, -1), *new_lower = g_ascii_strdown(new, -1);
  add_pair(pairs, (Pair){g_strdup(old), g_strdup(new)});
  add_pair(pairs, (Pair){g_strdup(old_lower), g_strdup(new_lower)});
  add_pair(pairs, (Pair){g_ascii_strup(old, -1), g_ascii_strup(new, -1)});
  add_pair(pairs, (Pair){with_initial(old_lower, g_ascii_toupper),
                         with_initial(new_lower, g_ascii_toupper)});
  add_pair(pairs, (Pair){with_initial(old, g_ascii_tolower), with_initial(new, g_ascii_tolower)});
}

static bool add_word(Renames *renames, const char *given, GError **error) {
  g_auto(GStrv) sides = g_strsplit(given, "=", 2);
  if (g_strv_length(sides) != 2 || !is_identifier(sides[0]) || !is_identifier(sides[1]))
    return fail(error, "--rename takes OLD=NEW, two identifiers, not '%s'", given);
  add_letter_cases(renames->words, sides[0], sides[1]);
  return true;
}

static bool add_suffix(Renames *renames, const char *given, GError **error) {
  if (!g_regex_match_simple("^\\.?\\w[\\w.+]*=\\.?\\w[\\w.+]*\\z", given, G_REGEX_RAW, 0))
    return fail(error, "--ext takes OLD=NEW, two suffixes such as cu=hip, not '%s'", given);
  g_auto(GStrv) sides = g_strsplit(given, "=", 2);
  add_pair(renames->suffixes, (Pair){g_strconcat(".", sides[0] + (*sides[0] == '.'), NULL),
                                     g_strconcat(".", sides[1] + (*sides[1] == '.'), NULL)});
  return true;
}

Renames *renames_parse(char *const *words, char *const *suffixes, GError **error) {
  Renames *renames = g_new(Renames, 1);
  *renames = (Renames){NEW_ARRAY(Pair), NEW_ARRAY(Pair)};
  g_array_set_clear_func(renames->words, pair_clear);
  g_array_set_clear_func(renames->suffixes, pair_clear);
  bool parsed = true;
  for (; parsed && words && *words; words++)
    parsed = add_word(renames, *words, error);
  for (; parsed && suffixes && *suffixes; suffixes++)
    parsed = add_suffix(renames, *suffixes, error);
  if (!parsed)
    g_clear_pointer(&renames, renames_free);
  return renames;
}

void renames_free(Renames *renames) {
  g_array_unref(renames->words);
  g_array_unref(renames->suffixes);
  g_free(renames);
}

// In CUDAStream the second part starts at the last capital.
static bool starts_part(const char *word, const char *at) {
  if (at == word || !g_ascii_isalpha(at[-1]) || !g_ascii_isalpha(*at))
    return true;
  return g_ascii_isupper(*at) && (g_ascii_islower(at[-1]) || g_ascii_islower(at[1]));
}

static const Pair *longest_at(const Renames *renames, const char *word, const char *at) {
  const Pair *best = NULL;
  if (renames && starts_part(word, at))
    FOR_EACH (const Pair, pair, renames->words)
      if (g_str_has_prefix(at, pair->old) && starts_part(word, at + strlen(pair->old)) &&
          (!best || strlen(pair->old) > strlen(best->old)))
        best = pair;
  return best;
}

char *rename_word(const Renames *renames, const char *word) {
  GString *renamed = g_string_new("");
  for (const char *at = word; *at;) {
    const Pair *pair = longest_at(renames, word, at);
    g_string_append_len(renamed, pair ? pair->new : at, pair ? -1 : 1);
    at += pair ? strlen(pair->old) : 1;
  }
  return g_string_free(renamed, FALSE);
}

// Under cpp=hip.cpp, a file that has the new suffix already keeps it.
static const Pair *suffix_of(const Renames *renames, const char *path) {
  FOR_EACH (const Pair, pair, renames->suffixes)
    if (g_str_has_suffix(path, pair->old) &&
        !(strlen(pair->new) > strlen(pair->old) && g_str_has_suffix(path, pair->new)))
      return pair;
  return NULL;
}

char *rename_path(const Renames *renames, const char *path, bool is_folder) {
  const Pair *suffix = renames && !is_folder ? suffix_of(renames, path) : NULL;
  g_autofree char *stem = g_strndup(path, strlen(path) - (suffix ? strlen(suffix->old) : 0));
  g_autofree char *renamed = rename_word(renames, stem);
  return g_strconcat(renamed, suffix ? suffix->new : "", NULL);
}

static bool holds_either(const GArray *pairs, const char *text, size_t size) {
  FOR_EACH (const Pair, pair, pairs)
    if (memmem(text, size, pair->old, strlen(pair->old)) ||
        memmem(text, size, pair->new, strlen(pair->new)))
      return true;
  return false;
}

bool renames_concern(const Renames *renames, const char *text, size_t size) {
  return renames && size > 0 &&
         (holds_either(renames->words, text, size) || holds_either(renames->suffixes, text, size));
}
