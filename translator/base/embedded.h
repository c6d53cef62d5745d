// The files that are built into the program, by their path in the source tree.
#pragma once

#include <glib.h>

typedef struct {
  const char *path;
  const char *text;
  size_t size;
} EmbeddedFile;

// Sorted by path; ends with an entry whose path is NULL.
extern const EmbeddedFile embedded_files[];

const EmbeddedFile *embedded_find(const char *path);

// The part of the runtime that an include such as "../cuport/warp.h" names, or NULL.
const EmbeddedFile *embedded_runtime_part(const char *include);

// A part's name as it is included: "cuport/warp.h".
const char *embedded_part_name(const EmbeddedFile *part);

// Adds the part's name, and those of the parts that it includes, to a set that owns its strings.
void embedded_add_with_siblings(GHashTable *names, const EmbeddedFile *part);

// The section of docs/findings.md for a rule, or NULL.
char *embedded_rule_text(const char *rule);
