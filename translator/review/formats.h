// The views of a report's document. Each appends to `text`.
#pragma once

#include "review/json.h"

void format_text(GString *text, json_t *document);
void format_markdown(GString *text, json_t *document);
void format_sarif(GString *text, json_t *document);
void format_html(GString *text, json_t *document);
