// The views of a report's document. Each appends to `text`.
#pragma once

#include "edits/delta.h"
#include "review/json.h"

void format_text(GString *text, json_t *document);
void format_markdown(GString *text, json_t *document);
void format_sarif(GString *text, json_t *document);
void format_html(GString *text, json_t *document);

// The rows that the HTML page shows for a file: the changed lines, and the lines around them
// and around `findings`, which may be NULL. They are JSON inside a string, which the page parses
// only when it needs them, so that a large tree opens fast.
json_t *html_rows(const Delta *delta, const GArray *findings);
