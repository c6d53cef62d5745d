// The text of the neutral header. It has a list of lines for each vendor, between marks. A port
// only adds lines to those lists, so names that no file uses now, and edits by hand, survive.
#pragma once

#include "base/generated.h"
#include "base/settings.h"
#include "tables/table.h"

#define NEUTRAL_LINE GENERATED_LINE("neutral header")

// The header with both lists empty.
char *neutral_text_new(const Neutral *neutral);

// Fails if the header was made with another prefix or guard, or has lost a mark.
bool neutral_text_check(const Neutral *neutral, const char *text, GError **error);

// Adds the names of the macros that the text defines to a set.
void neutral_text_names(const char *text, GHashTable *names);

// Adds what a set of rows needs, and what is listed in `other`, which may be NULL. `to_runtime`
// leads from the header to the folder that holds cuport/; the parts included go into `parts`.
typedef struct {
  const Table *table;
  const Settings *settings;
  GHashTable *rows, *parts;
  const char *other, *to_runtime;
} Extension;
char *neutral_text_extend(const char *text, Extension extension);
