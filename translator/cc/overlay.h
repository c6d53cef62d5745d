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

// Keeps searches out of /usr/include and the like.
void overlay_skip_system_headers(Overlay *overlay);

// Notes a source and every header that it may include, under each path by which a compiler could
// come to it. The lists hold strings; a define's value may name a header.
void overlay_reach(Overlay *overlay, const char *source, const GPtrArray *include_folders,
                   const GPtrArray *defines);

// The real paths of those files, as a new set.
GHashTable *overlay_files(const Overlay *overlay);

// The real path of a noted file, by its absolute path as spelt; or NULL.
const char *overlay_real_path(const Overlay *overlay, const char *path);

bool overlay_has_copy(const Overlay *overlay, const char *real);
bool overlay_is_empty(const Overlay *overlay);

// Takes a whole result.
bool overlay_put(Overlay *overlay, const Item *item, const Result *result, GError **error);

// Writes the map, and adds the flags that make a compiler use it.
bool overlay_finish(Overlay *overlay, GPtrArray *flags, GError **error);

// For GCC, fills a folder as variables.h describes.
bool overlay_link_copies(const Overlay *overlay, const char *folder, GError **error);
