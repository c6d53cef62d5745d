// The files that a command works on, in a fixed order.
#pragma once

#include "base/settings.h"
#include "files/ignored.h"
#include "files/tree_index.h"

#include <sys/types.h>

typedef enum { ITEM_SOURCE, ITEM_BUILD, ITEM_OTHER, ITEM_LINK, ITEM_FOLDER } ItemKind;

typedef struct {
  ItemKind kind;
  char *path;           // as the user would name it
  char *absolute;       // with its folders' links resolved
  const char *relative; // below the plan's root; part of `absolute`
  char *output;         // where a port puts it, below the root: `relative` after the renames
  char **include_folders, **defines,
      **undefines;   // from -p, in place of the settings'; or both NULL
  bool is_host_code; // from -p: the build compiles it as plain C++
  int standard;      // from -p: of C++, if it is 20 or later; or else 0
  bool was_moved;    // by a run that was killed, so that `output` is `relative`
  mode_t mode;
  size_t size;
  GBytes *content; // for standard input
  GError *error;   // why it cannot be read, naming it; or NULL
} Item;

typedef struct {
  GArray *items;   // of Item; a folder comes before what it holds
  char *root;      // the folder that was named, or the one that holds all that was named
  bool has_folder; // among the paths named
  TreeIndex *tree;
  GHashTable *used_excludes; // those of the request's globs that matched something
  const Renames *renames;
  char *journal; // its path, or NULL without renames; see journal.h
} Plan;

typedef struct {
  char *const *paths;     // "-" is standard input
  char *const *excludes;  // globs; may be NULL
  const char *skip;       // a folder to leave out, such as the output; may be NULL
  const Renames *renames; // may be NULL
} PlanRequest;

// Fails if a path that was named does not exist.
Plan *plan_make(PlanRequest request, GError **error);

// Adds the files, by real path, that are not in the plan yet. The root moves up to hold them.
void plan_add_headers(Plan *plan, GHashTable *paths, char *const *excludes);

// Moves the root up, as far as it takes to hold the folder.
void plan_widen(Plan *plan, const char *folder);

// The root as patches and reports name it. As in git's output, that is from the top of the
// repository around the working folder; outside one, from the working folder. It is "" for a root
// that lies elsewhere.
char *plan_published_root(const Plan *plan);

// What a link of the plan points at once the tree is ported.
char *plan_link_target(const Plan *plan, const Item *link, GError **error);

void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
