#include "rules/shared/marked_lines.h"

static bool says(const Source *source, const Range *comment, const char *word) {
  const char *end = source->text + comment->end;
  const char *at = source->text + comment->begin;
  while (at < end && strchr("/*!< \t", *at))
    at++;
  size_t length = strlen("cuport:");
  if ((size_t)(end - at) < length || memcmp(at, "cuport:", length) != 0)
    return false;
  for (at += length; at < end && *at == ' ';)
    at++;
  length = strlen(word);
  return (size_t)(end - at) >= length && memcmp(at, word, length) == 0 &&
         (at + length == end || !is_word_byte(at[length]));
}

static guint line_end(const Source *source, guint offset) {
  const char *newline = memchr(source->text + offset, '\n', source->size - offset);
  return newline ? newline + 1 - source->text : source->size;
}

// The comment's own line, or the next one if it stands alone.
static Range skipped_line(const Source *source, const Range *comment) {
  Range line = {source_line_start(source, comment->begin), line_end(source, comment->end)};
  for (guint at = line.begin; at < line.end; at++)
    if ((at < comment->begin || at >= comment->end) && !g_ascii_isspace(source->text[at]))
      return line;
  return (Range){line.end, line_end(source, line.end)};
}

void close_marked_lines(const Source *source, Changes *changes) {
  const Range *off = NULL;
  FOR_EACH (const Range, comment, source->comments) {
    if (says(source, comment, "skip"))
      changes_close(changes, skipped_line(source, comment));
    if (!off && says(source, comment, "off"))
      off = comment;
    if (off && says(source, comment, "on")) {
      changes_close(changes, (Range){off->begin, comment->end});
      off = NULL;
    }
  }
  if (off)
    changes_close(changes, (Range){off->begin, source->size});
}
