// Lets a compiler read ported text under the names of the user's own files.
//
// Each file that the port changes is written to a cache, named by its content, and a map tells
// clang to read that copy in its place (-ivfsoverlay). Include paths, messages, depfiles and debug
// information then need no translating, and nothing is written beside the sources.
#pragma once

#include "port/job.h"

typedef struct Overlay Overlay;

// Its files go into `folder`, which is made when first needed.
Overlay *overlay_new(const char *folder);
void overlay_free(Overlay *overlay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overlay, overlay_free)

// Notes a source and every header that it may include, under each path by which a compiler could
// come to it. The lists hold strings; a define's value may name a header.
void overlay_reach(Overlay *overlay, const char *source, const GPtrArray *include_folders,
                   const GPtrArray *defines);

// The real paths of those files, as a new set.
GHashTable *overlay_files(const Overlay *overlay);

// Takes a whole result.
bool overlay_put(Overlay *overlay, const Item *item, const Result *result, GError **error);

// Writes the map, and adds the flags that make a compiler use it.
bool overlay_finish(Overlay *overlay, GPtrArray *flags, GError **error);
