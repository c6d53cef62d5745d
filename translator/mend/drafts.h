// The ported text of each source, with the mends that are on trial, as the compiler reads it.
//
// A draft is always a port to HIP under the sources' own names. A neutral or renamed port means the
// same to the compiler, and takes the same mends.
#pragma once

#include "port/job.h"
#include "reader/project.h"

typedef struct {
  const Item *item;
  char *path; // real
  Result *port;
  GArray *edits; // the port's and the mends', sorted
  GBytes *text;
  char *digest;     // of the text
  char *copy;       // the scratch file that holds it; NULL if the source itself does
  bool is_written;  // by this run. Headers from outside the plan are drafted too, and not mended
  bool is_included; // by another
  bool is_compiled; // as a translation unit
} Draft;

typedef struct {
  GPtrArray *all;
  GHashTable *by_path; // under every spelling that was asked for; NULL for others' files
  Settings settings;
  const Settings *written; // those of the port that is written
  Project *project;
  Plan *outside; // of those headers, or NULL
  const char *scratch;
} Drafts;

Drafts *drafts_new(const Job *job, char *const *excludes, const char *scratch, GError **error);
void drafts_free(Drafts *drafts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drafts, drafts_free)

// The draft of the file at that path, however it is spelt; or NULL.
Draft *drafts_find(const Drafts *drafts, const char *path);

// The CUDA source, lexed; NULL if it cannot be.
const File *draft_file(const Drafts *drafts, const Draft *draft);

// Adds a mend's edit, unless another mend has made the same. Fails if it would overlap one.
bool draft_add(Draft *draft, const Edit *edit);

// Takes the mends out of the edits.
void draft_reset(Draft *draft);

// Brings the text, the digest and the copy up to date with the edits.
bool draft_write(const Drafts *drafts, Draft *draft, GError **error);

// The byte of the source that a byte of the text came from, or the start of the edit that made it.
guint draft_source_offset(const Draft *draft, guint offset);
