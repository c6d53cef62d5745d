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

static void note_word(const char *start, const char *at, const char *end, const Table *table,
                      Mentions *mentions) {
  char word[LONGEST_NAME + 1];
  if (g_ascii_isdigit(*start) || at - start < 3 || at - start > LONGEST_NAME)
    return;
  *(char *)mempcpy(word, start, at - start) = '\0';
  const Entry *entry = table_entry(table, word);
  bool include = g_str_has_suffix(word, "include");
  mentions->includes |= include;
  mentions->common_names |= entry && (entry->name || entry->field);
  mentions->cuda |= (entry && entry->distinctive) || strstr(word, "cuda") ||
                    (*word == '_' && strstr(word, "CUDA")) ||
                    (strstr(word, "asm") && in_list(word, "asm __asm __asm__")) ||
                    (include && names_toolkit_header(at, end, table));
}

Mentions mentions_scan(const char *text, size_t size, const Table *table) {
  Mentions mentions = {0};
  for (const char *at = text, *end = text + size; at < end && !mentions.cuda;) {
    const char *start = at;
    while (at < end && is_word_byte(*at))
      at++;
    if (at > start) {
      // A continuation may join two halves into a name.
      mentions.cuda |= at + 2 < end && at[0] == '\\' && (at[1] == '\r' || at[1] == '\n');
      note_word(start, at, end, table, &mentions);
    } else {
      mentions.cuda = *at == '<' && opens_launch(at, end);
      at++;
    }
  }
  return mentions;
}
