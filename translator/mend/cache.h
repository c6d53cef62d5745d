// Keeps what the compiler made, from one run to the next: verdicts and precompiled headers.
//
// An entry is named after its command and the drafts that it was expected to read. Beside its
// products it lists every file that the compiler did read, and holds while none of these changes.
#pragma once

#include "mend/drafts.h"

typedef struct Cache Cache;

#define CACHE_NAME "mend" // in the user's cache

// If the cache's folder cannot be written, `scratch` serves for this run.
Cache *cache_open(const Drafts *drafts, const char *identity, const char *scratch);
void cache_free(Cache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cache, cache_free)

// The path of the entry for these words, to which each product adds its suffix.
char *cache_entry(const Cache *cache, const GPtrArray *words);

// The paths that the entry was made from; NULL if there is no such entry, or one has changed.
GPtrArray *cache_inputs(Cache *cache, const char *entry);

// Copies the files `made` + suffix into the entry, for each of the suffixes.
bool cache_store(Cache *cache, const char *entry, const char *made, const char *const *suffixes,
                 const GPtrArray *inputs, GError **error);
