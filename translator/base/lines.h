// A text with the places of its lines. Lines count from 0, and only a line feed ends one.
#pragma once

#include "base/common.h"

typedef struct {
  GBytes *bytes;
  const char *text;
  guint count;
  guint *starts; // one more than `count`: the last is the text's size
} Lines;

Lines lines_split(GBytes *bytes);
void lines_clear(Lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lines, lines_clear)

// The line that holds a byte. Past a final line feed, that is `count`.
guint lines_find(const Lines *lines, guint offset);

// The lines from `first` up to `end`, with their line ends.
char *lines_copy(const Lines *lines, guint first, guint end);

// Where a line's own text ends, before its LF or CRLF.
guint lines_text_end(const Lines *lines, guint line);
