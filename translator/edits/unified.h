// Prints a delta as a unified diff, with the changed words coloured on request.
#pragma once

#include "edits/delta.h"

enum { CONTEXT_LINES = 3 };

// A path as git writes it, in quotes if it holds anything unusual.
char *unified_path(const char *prefix, const char *path);

// The `---` and `+++` lines, with the names as given, and the hunks. Nothing if nothing changed.
void unified_append(GString *text, const Delta *delta, const char *old_name, const char *new_name,
                    bool coloured);

// Reads --color, which may be NULL, for output that goes to stdout.
bool colour_choose(const char *when, bool *coloured, GError **error);
#define COLOUR_OPTION(when)                                                                        \
  {"color", 0, 0, G_OPTION_ARG_STRING, when, "Colour the diff", "auto|always|never"}
