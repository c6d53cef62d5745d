#include "reader/mentions.h"

#include "reader/headers.h"

// `<<` and another `<`, with only space or continuations between.
static bool opens_launch(const char *at, const char *end) {
  int count = 0;
  for (; at < end && count < 3 && (*at == '<' || *at == '\\' || g_ascii_isspace(*at)); at++)
    count += *at == '<';
  return count == 3;
}

static bool names_toolkit_header(const char *at, const char *end, const Table *table) {
  IncludeScan scan = {.rest = at, .end = end};
  return include_scan_name(&scan) && toolkit_header_row(table, scan.name);
}

static bool holds(const char *word, size_t length, const char *part) {
  size_t size = strlen(part);
  for (size_t i = 0; i + size <= length; i++)
    if (word[i] == *part && memcmp(word + i, part, size) == 0)
      return true;
  return false;
}

static bool is(const char *word, size_t length, const char *text) {
  return length == strlen(text) && memcmp(word, text, length) == 0;
}

static void note_word(const char *word, size_t length, guint hash, const char *end,
                      const Table *table, Mentions *mentions) {
  const Entry *entry = table_find(table, word, length, hash);
  bool include = is(word, length, "include") || is(word, length, "__has_include");
  mentions->includes |= include;
  mentions->common_names |= entry && (entry->name || entry->field);
  mentions->cuda |= (entry && entry->distinctive) || holds(word, length, "cuda") ||
                    (*word == '_' && holds(word, length, "CUDA")) || is(word, length, "asm") ||
                    is(word, length, "__asm") || is(word, length, "__asm__") ||
                    (include && names_toolkit_header(word + length, end, table));
}

void mentions_scan(const char *text, size_t size, const Table *table, Mentions *mentions) {
  for (const char *at = text, *end = text + size; at < end && !mentions->cuda;) {
    while (at < end && *at != '<' && !is_word_byte(*at))
      at++;
    const char *start = at;
    guint hash = 0;
    for (; at < end && is_word_byte(*at); at++)
      hash = spelling_hash_add(hash, *at);
    if (at > start) {
      // A continuation may join two halves into a name.
      mentions->cuda |= at + 2 < end && at[0] == '\\' && (at[1] == '\r' || at[1] == '\n');
      if (at - start >= 3 && !g_ascii_isdigit(*start))
        note_word(start, at - start, hash, end, table, mentions);
    } else if (at < end) {
      mentions->cuda = opens_launch(at++, end);
    }
  }
}

static const char *past_comment(const char *at, const char *end) {
  const char *close = at[1] == '/' ? "\n" : "*/";
  const char *found = memmem(at + 2, end - at - 2, close, strlen(close));
  return found ? found + strlen(close) : end;
}

static void add_defined(const char *at, const char *end, GHashTable *names) {
  while (at < end && (*at == ' ' || *at == '\t'))
    at++;
  const char *start = at;
  while (at < end && is_word_byte(*at))
    at++;
  g_hash_table_add(names, g_strdup_printf("#%.*s", (int)(at - start), start));
}

void mentions_collect(const char *text, size_t size, const Table *table, GHashTable *names) {
  for (const char *at = text, *end = text + size; at < end;) {
    const char *start = at;
    guint hash = 0;
    at += end - at > 8 && memcmp(at, "cuport::", 8) == 0 ? 8 : 0;
    for (; at < end && is_word_byte(*at); at++)
      hash = spelling_hash_add(hash, *at);
    size_t length = at - start;
    if (length == 0)
      at = *at == '/' && at + 1 < end && (at[1] == '/' || at[1] == '*') ? past_comment(at, end)
                                                                        : at + 1;
    else if (is(start, length, "define") && start > text && strchr("# \t", start[-1]))
      add_defined(at, end, names);
    else if (length > 3 && (g_ascii_strncasecmp(start, "hip", 3) == 0 ||
                            (length >= 6 && memcmp(start, "cuport", 6) == 0) ||
                            table_find(table, start, length, hash)))
      g_hash_table_add(names, g_strndup(start, length));
  }
}
