// The signs that a tree has a HIP port of its own, for own_port.c.
#pragma once

#include "reader/include_graph.h"

// What one of a file's branches for AMD alone does.
typedef struct {
  Node *node;
  const Token *name; // the macro that picks it
  bool brings_hip;   // it includes one of ROCm's headers, or an own header that does
  bool is_shim;      // it defines CUDA's names, or NVIDIA's branch defines HIP's
} Split;

// Appends the lexed file's Splits, and adds the names that they define to `covered`.
void splits_find(Graph *graph, Node *node, GArray *splits, GHashTable *covered);

// Whether a build file holds the word: one of the project that holds `source`, or with NULL any.
bool builds_mention(const TreeIndex *tree, const char *source, const char *word);

// How a build file, ported or not, asks that device code be linked across sources.
#define SEPARABLE_PATTERN                                                                          \
  "(?:-rdc|relocatable-device-code)(?![= ]false)|\\s-dc\\b|--device-c\\b|SEPARABLE_COMPILATION"

// Like builds_mention, for that pattern.
bool builds_are_separable(const TreeIndex *tree, const char *source);

// Whether a build file in a folder above the source has a HIP build that no port gave it.
bool builds_for_hip(const TreeIndex *tree, const char *source);

// Whether a build for AMD defines the split's macro, as far as the flags and build files tell.
bool split_is_on(const Split *split, const TreeIndex *tree, const Settings *settings);

// Whether code that both vendors compile has a name that only one of them knows.
bool names_one_vendor(const Node *node, const Table *table);

// Whether the CMake files above the source list it, and only under conditions that do not name AMD:
// `if(WITH_CUVS) list(APPEND sources search.cu) endif()`.
bool is_optional_source(const TreeIndex *tree, const char *source);
