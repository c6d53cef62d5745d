#include "reader/mentions.h"

enum { LONGEST_NAME = 200 };

// `<<` and another `<`, with only space or continuations between.
static bool opens_launch(const char *at, const char *end) {
  int count = 0;
  for (; at < end && count < 3 && (*at == '<' || *at == '\\' || g_ascii_isspace(*at)); at++)
    count += *at == '<';
  return count == 3;
}

static bool names_toolkit_header(const char *at, const char *end, const Table *table) {
  while (at < end && *at && strchr(" \t(<\"", *at))
    at++;
  char name[LONGEST_NAME + 1];
  size_t length = 0;
  for (; at < end && length < LONGEST_NAME && !strchr(">\"\n", *at); at++)
    name[length++] = *at;
  name[length] = '\0';
  return table_row(table, name, KIND_HEADER) != NULL;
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

Mentions mentions_scan(const char *text, size_t size, const Table *table) {
  Mentions mentions = {0};
  for (const char *at = text, *end = text + size; at < end && !mentions.cuda;) {
    while (at < end && *at != '<' && !is_word_byte(*at))
      at++;
    const char *start = at;
    guint hash = 0;
    for (; at < end && is_word_byte(*at); at++)
      hash = spelling_hash_add(hash, *at);
    if (at > start) {
      // A continuation may join two halves into a name.
      mentions.cuda |= at + 2 < end && at[0] == '\\' && (at[1] == '\r' || at[1] == '\n');
      if (at - start >= 3 && !g_ascii_isdigit(*start))
        note_word(start, at - start, hash, end, table, &mentions);
    } else if (at < end) {
      mentions.cuda = opens_launch(at++, end);
    }
  }
  return mentions;
}
