// What the text and Markdown formats both say: a few sentences, and tables of the worst entries.
#pragma once

#include "review/json.h"

// The summary, as sentences with a line each.
void overview_sentences(GString *text, json_t *document);

typedef struct {
  GPtrArray *rows; // of NULL-terminated string lists; the first holds the headings
  guint labels;    // how many of the first columns hold text, and not numbers
  size_t left_out;
} Grid;

// A GArray of Grid, with at most `limit` entries in each. A comparison has none.
GArray *overview_grids(json_t *document, size_t limit);

typedef struct {
  const char *path;
  json_t *finding;
  size_t repeats; // the later findings with the same rule and message
} Notable;

// A GArray of Notable: the errors first, and each message once.
GArray *overview_findings(json_t *document);
