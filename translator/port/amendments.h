// Edits and findings that were settled before a job, and that its workers add to each file's port.
// They are how --mend reaches every writer.
#pragma once

#include "edits/result.h"

// From an item's absolute path to a Result with its original, edits, findings and parts.
typedef GHashTable Amendments;

// Stands in an edit's text for the way to the folder that holds cuport/. As it is, it leads
// to any folder that is given with -I.
#define RUNTIME_PREFIX_MARK "././"

static inline Amendments *amendments_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)result_free);
}

// `amendment` must outlive `result`.
void amendment_apply(const Result *amendment, Result *result, const char *path,
                     const char *runtime_prefix);

// Puts the edit among sorted ones, after the insertions at its place. Fails if it would overlap.
bool edits_insert(GArray *edits, const Edit *edit);
