// The neutral header's file: found before a port, since its names bind the port's, and extended
// after it.
#pragma once

#include "port/job.h"
#include "writers/outputs.h"

// Settles the names and how files include the header, from the survey's words and from the headers
// that exist. `folder` is the root of the output; NULL for stdout. With `in_place`, the plan's root
// moves up to a header that an earlier port left above it.
typedef struct {
  const char *folder;
  bool is_tree, in_place;
} Destination;
bool neutral_prepare(Settings *settings, Plan *plan, GHashTable *words, Destination destination,
                     GError **error);

// Whether the item is the header itself, which is extended and not copied.
bool is_neutral_header(const Job *job, const Item *item);

// Under another target this does nothing. `needs` gains the parts that the header includes. It
// prints its own errors.
bool write_neutral_header(const Job *job, OutFolder *folder, const Needs *needs, Console *console);

// What that would write, or NULL after an error.
char *neutral_header_text(const Job *job, const char *folder, const Needs *needs, Console *console);
