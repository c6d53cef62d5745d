// The sources and build files of a run, for what only the whole tree can tell.
#pragma once

#include "base/common.h"

typedef struct {
  GPtrArray *paths;    // of the sources, absolute
  GHashTable *sources; // the same, as a set
  GPtrArray *build_files;
  GPtrArray *tests_for_amd; // the sources in which a conditional seems to ask about HIP
  bool is_whole;            // a folder was named, so the run is meant to hold all of the project
  // From a base name to a GPtrArray of paths. It finds the headers for which the build has an -I
  // and cuport was given none, so it is empty unless the tree is whole.
  GHashTable *by_name;
  GHashTable *texts; // from a path to its GBytes, for as many sources as fit
  size_t text_bytes;
  GData *facts; // what this process has worked out, by name
} TreeIndex;

TreeIndex *tree_index_new(bool is_whole);
void tree_index_free(TreeIndex *tree);

void tree_index_add_source(TreeIndex *tree, const char *path);

// Spares each worker reading the source again.
void tree_index_keep_text(TreeIndex *tree, const char *path, GBytes *text);

// What was kept of the file, or else what it holds now; NULL if it is unreadable or past the limit.
// A NUL follows it.
GBytes *tree_index_text(const TreeIndex *tree, const char *path);

// A header that can be found, though the run does not port it.
void tree_index_add_name(TreeIndex *tree, const char *path);

// Sorts the lists of namesakes, once all are added.
void tree_index_finish(TreeIndex *tree);

// Whether a line of the text looks like `#if defined(USE_HIP)`.
bool seems_to_test_for_amd(const char *text, size_t size);
