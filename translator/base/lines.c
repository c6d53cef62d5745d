#include "base/lines.h"

Lines lines_split(GBytes *bytes) {
  size_t size;
  const char *text = g_bytes_get_data(bytes, &size);
  GArray *starts = NEW_ARRAY(guint);
  guint at = 0;
  for (g_array_append_val(starts, at); at < size; g_array_append_val(starts, at)) {
    const char *newline = memchr(text + at, '\n', size - at);
    at = newline ? (guint)(newline + 1 - text) : (guint)size;
  }
  guint count = starts->len - 1;
  return (Lines){g_bytes_ref(bytes), text ? text : "", count,
                 (guint *)(void *)g_array_free(starts, FALSE)};
}

void lines_clear(Lines *lines) {
  g_clear_pointer(&lines->bytes, g_bytes_unref);
  g_clear_pointer(&lines->starts, g_free);
}

guint lines_find(const Lines *lines, guint offset) {
  guint size = lines->starts[lines->count];
  guint low = 0, high = lines->count + (size == 0 || lines->text[size - 1] == '\n');
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    *(lines->starts[middle] <= offset ? &low : &high) = middle;
  }
  return low;
}

char *lines_copy(const Lines *lines, guint first, guint end) {
  guint begin = lines->starts[MIN(first, lines->count)];
  return g_strndup(lines->text + begin, lines->starts[MIN(end, lines->count)] - begin);
}

guint lines_text_end(const Lines *lines, guint line) {
  guint end = lines->starts[line + 1];
  for (const char *last = "\n\r"; *last; last++)
    end -= end > lines->starts[line] && lines->text[end - 1] == *last;
  return end;
}
