// A folder that a tree is ported into. It never overwrites what it did not write itself, never
// touches a file that would not change, and never writes through a link.
#pragma once

#include "base/common.h"

#include <sys/types.h>

typedef enum {
  OUTCOME_FAILED,
  OUTCOME_WRITTEN,
  OUTCOME_UP_TO_DATE,
  OUTCOME_KEPT,     // edited by hand, and the port has not changed since
  OUTCOME_CONFLICT, // edited by hand, and so it lacks what the port now has
} Outcome;

typedef struct OutFolder OutFolder;

typedef struct {
  const char *relative;
  GBytes *content; // of a link: its target
  mode_t mode;
  bool is_link;
} Output;

// Makes the folder, and waits for any other run that is writing to it. Without `with_manifest`,
// every file that is already there counts as edited by hand, but for an earlier release's runtime.
OutFolder *out_folder_open(const char *path, bool force, bool with_manifest, GError **error);

// Saves the manifest.
bool out_folder_finish(OutFolder *folder, GError **error);

void out_folder_free(OutFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFolder, out_folder_free)

// Sets the mode that a folder gets, whichever worker comes to make it.
void out_folder_expect(OutFolder *folder, const char *relative, mode_t mode);

// Makes a folder, with those above it. May run in a worker.
bool out_folder_make(OutFolder *folder, const char *relative, GError **error);

// May run in a worker. Sets `digest` for out_folder_record, which runs in the main process.
Outcome out_folder_put(OutFolder *folder, Output output, char **digest, GError **error);
void out_folder_record(OutFolder *folder, const char *relative, Outcome outcome,
                       const char *digest);

// For a generated header, which is in no manifest: the caller has seen that it may be replaced.
bool out_folder_replace(OutFolder *folder, const char *relative, const char *text, GError **error);

// As it was given.
const char *out_folder_path(const OutFolder *folder);
