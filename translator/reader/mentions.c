#include "reader/mentions.h"

// `<<` and another `<`, with only space or continuations between.
static bool opens_launch(const char *at, const char *end) {
  int count = 0;
  for (; at < end && count < 3 && (*at == '<' || *at == '\\' || g_ascii_isspace(*at)); at++)
    count += *at == '<';
  return count == 3;
}

// Reads the name in the brackets or quotes that open the rest of the text.
static bool read_header_name(IncludeScan *scan) {
  while (scan->rest < scan->end && *scan->rest && strchr(" \t(", *scan->rest))
    scan->rest++;
  if (scan->rest == scan->end || (*scan->rest != '<' && *scan->rest != '"'))
    return false;
  scan->angled = *scan->rest++ == '<';
  size_t length = 0;
  while (scan->rest < scan->end && length < LONGEST_HEADER_NAME && !strchr(">\"\n", *scan->rest))
    scan->name[length++] = *scan->rest++;
  scan->name[length] = '\0';
  return true;
}

bool mentions_next_include(IncludeScan *scan) {
  static const char keyword[] = "include";
  for (const char *at; (at = memchr(scan->rest, '#', scan->end - scan->rest));) {
    for (at++; at < scan->end && (*at == ' ' || *at == '\t');)
      at++;
    bool includes =
        (size_t)(scan->end - at) > strlen(keyword) && memcmp(at, keyword, strlen(keyword)) == 0;
    scan->rest = includes ? at + strlen(keyword) : at;
    if (includes && read_header_name(scan))
      return true;
  }
  return false;
}

static bool names_toolkit_header(const char *at, const char *end, const Table *table) {
  IncludeScan scan = {.rest = at, .end = end};
  return read_header_name(&scan) && table_row(table, scan.name, KIND_HEADER);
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
