#include "files/plan.h"

#include "base/embedded.h"
#include "base/file_kinds.h"
#include "files/journal.h"
#include "files/plan_index.h"
#include "files/read.h"
#include "files/released_runtime.h"
#include "files/write.h"

#include <fnmatch.h>
#include <sys/stat.h>

typedef struct {
  Plan *plan;
  PlanRequest request;
  char *skip;
  GHashTable *ignored; // absolute paths
  GHashTable *seen;    // likewise; NULL if one path is named, so that none is met twice
  size_t named_length; // of the absolute path of the folder being walked
} Walk;

static void item_clear(void *data) {
  Item *item = data;
  g_free(item->path);
  g_free(item->absolute);
  g_strfreev(item->include_folders);
  g_strfreev(item->defines);
  g_strfreev(item->undefines);
  g_clear_error(&item->error);
  if (item->output != item->relative)
    g_free(item->output);
  g_clear_pointer(&item->content, g_bytes_unref);
}

static Item *add_item(Plan *plan, ItemKind kind, const char *path, const char *absolute,
                      const struct stat *status) {
  // A copy has another owner, whose rights it must not lend.
  mode_t kept = kind == ITEM_FOLDER ? ALLPERMS : ACCESSPERMS;
  Item item = {kind, g_strdup(path), g_strdup(absolute), .mode = status->st_mode & kept,
               .size = status->st_size};
  g_array_append_val(plan->items, item);
  return &g_array_index(plan->items, Item, plan->items->len - 1);
}

static Item *add_unreadable(Plan *plan, const char *path, const char *absolute) {
  return add_item(plan, ITEM_OTHER, path, absolute, &(struct stat){0});
}

// A glob matches whole names: the path's last ones, or a folder on the way.
static bool glob_matches(const char *given, const char *path) {
  g_autofree char *glob = g_strdup(given + (g_str_has_prefix(given, "./") ? 2 : 0));
  if (g_str_has_suffix(glob, "/"))
    glob[strlen(glob) - 1] = '\0';
  for (const char *tail = path; tail; tail = strchr(tail, '/'), tail += tail != NULL)
    if (fnmatch(glob, tail, FNM_LEADING_DIR) == 0)
      return true;
  return false;
}

// `spelt` is the path as the user would name it.
static bool is_excluded(Plan *plan, char *const *excludes, const char *path, const char *spelt) {
  bool found = false;
  for (; excludes && *excludes; excludes++)
    if (g_str_equal(*excludes, spelt) || glob_matches(*excludes, path)) {
      g_hash_table_add(plan->used_excludes, *excludes);
      found = true;
    }
  return found;
}

static bool is_left_out(const Walk *walk, const char *path, const char *absolute) {
  const char *name = strrchr(absolute, '/') + 1;
  return is_excluded(walk->plan, walk->request.excludes, absolute + walk->named_length + 1, path) ||
         in_list(name, ".git .hg .svn " MANIFEST_NAME " " JOURNAL_NAME) ||
         g_str_has_prefix(name, TEMPORARY_PREFIX) || g_strcmp0(absolute, walk->skip) == 0 ||
         g_hash_table_contains(walk->ignored, absolute);
}

static bool is_new(Walk *walk, const char *absolute) {
  return !walk->seen || g_hash_table_add(walk->seen, g_strdup(absolute));
}

static GPtrArray *sorted_names(const char *path, GError **error) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, error);
  if (!folder)
    return NULL;
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(folder));)
    g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, compare_strings);
  return names;
}

static void walk_entry(Walk *walk, const char *path, const char *absolute);

static void walk_folder(Walk *walk, const char *path, const char *absolute, bool is_named) {
  GError *cause = NULL;
  g_autoptr(GPtrArray) names = sorted_names(absolute, &cause);
  if (!names) {
    fail_because(&add_unreadable(walk->plan, path, absolute)->error, path, "read", cause);
    return;
  }
  if (is_named || g_ptr_array_find_with_equal_func(names, ".git", g_str_equal, NULL))
    ignored_by_git(absolute, walk->ignored);
  FOR_EACH_POINTER (const char, name, names) {
    g_autofree char *child =
        g_str_equal(path, ".") ? g_strdup(name) : g_build_filename(path, name, NULL);
    g_autofree char *child_absolute = g_build_filename(absolute, name, NULL);
    if (!is_left_out(walk, child, child_absolute))
      walk_entry(walk, child, child_absolute);
  }
}

// Links are never followed. Sockets, FIFOs and devices hold nothing to copy.
static void walk_entry(Walk *walk, const char *path, const char *absolute) {
  struct stat status = {0};
  if (!is_new(walk, absolute))
    return;
  if (lstat(absolute, &status) != 0) {
    fail_errno(&add_unreadable(walk->plan, path, absolute)->error, path, "read");
  } else if (S_ISDIR(status.st_mode)) {
    add_item(walk->plan, ITEM_FOLDER, path, absolute, &status);
    walk_folder(walk, path, absolute, false);
  } else if (S_ISLNK(status.st_mode)) {
    add_item(walk->plan, ITEM_LINK, path, absolute, &status);
  } else if (has_source_suffix(path) && !is_build_file(absolute) &&
             !embedded_runtime_part(absolute) && !has_released_runtime_name(absolute)) {
    add_item(walk->plan, ITEM_SOURCE, path, absolute, &status);
  } else if (S_ISREG(status.st_mode)) {
    add_item(walk->plan, may_concern_build(absolute) ? ITEM_BUILD : ITEM_OTHER, path, absolute,
             &status);
  }
}

static void widen_root(Plan *plan, const char *folder) {
  if (!plan->root)
    plan->root = g_strdup(folder);
  while (!path_below(folder, plan->root)) {
    g_autofree char *narrower = plan->root;
    plan->root = g_path_get_dirname(narrower);
  }
}

// A file that is named is a source whatever its suffix, and is read through a link.
static bool add_named(Walk *walk, const char *path, GError **error) {
  struct stat status = {.st_mode = 0644};
  bool is_input = g_str_equal(path, "-");
  if (!is_input && stat(path, &status) != 0)
    return fail_errno(error, path, "read");
  bool is_folder = S_ISDIR(status.st_mode);
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *folder = path_real(is_folder ? path : parent);
  widen_root(walk->plan, folder);
  if (is_folder) {
    walk->plan->has_folder = true;
    walk->named_length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    walk_folder(walk, path, folder, true);
    return true;
  }
  g_autofree char *name = is_input ? g_strdup("<stdin>") : g_path_get_basename(path);
  g_autofree char *absolute = g_build_filename(folder, name, NULL);
  if (is_excluded(walk->plan, walk->request.excludes, path, path) || !is_new(walk, absolute))
    return true;
  ItemKind kind = is_build_file(absolute) ? ITEM_BUILD : ITEM_SOURCE;
  Item *item = add_item(walk->plan, kind, is_input ? name : path, absolute, &status);
  return !is_input || (item->content = read_standard_input(error));
}

static void set_relative_paths(Plan *plan) {
  FOR_EACH (Item, item, plan->items) {
    if (item->output != item->relative)
      g_free(item->output);
    item->relative = path_below(item->absolute, plan->root);
    item->output = plan->renames && !item->was_moved
                       ? rename_path(plan->renames, item->relative, item->kind == ITEM_FOLDER)
                       : (char *)item->relative;
  }
}

Plan *plan_make(PlanRequest request, GError **error) {
  g_autoptr(Plan) plan = g_new0(Plan, 1);
  plan->renames = request.renames;
  plan->used_excludes = g_hash_table_new(NULL, NULL);
  plan->items = NEW_ARRAY(Item);
  g_array_set_clear_func(plan->items, item_clear);
  g_autoptr(GHashTable) ignored = string_set_new();
  g_autoptr(GHashTable) seen = request.paths[0] && request.paths[1] ? string_set_new() : NULL;
  g_autofree char *skip = request.skip ? path_real(request.skip) : NULL;
  Walk walk = {plan, request, skip, ignored, seen, 0};
  for (char *const *path = request.paths; *path; path++)
    if (!add_named(&walk, *path, error))
      return NULL;
  plan_index(plan, ignored);
  if (plan->renames) {
    plan->journal = g_build_filename(plan->root, JOURNAL_NAME, NULL);
    journal_apply(plan);
  }
  set_relative_paths(plan);
  return g_steal_pointer(&plan);
}

void plan_add_headers(Plan *plan, GHashTable *paths, char *const *excludes) {
  FOR_EACH (const Item, item, plan->items)
    g_hash_table_remove(paths, item->absolute);
  g_autoptr(GPtrArray) added = sorted_keys(paths);
  g_autofree char *here = path_real(".");
  FOR_EACH_POINTER (const char, absolute, added) {
    struct stat status;
    g_autofree char *path = path_relative(here, absolute);
    g_autofree char *folder = g_path_get_dirname(absolute);
    if (is_excluded(plan, excludes, path, path) || stat(absolute, &status) != 0)
      continue;
    add_item(plan, ITEM_SOURCE, path_below(absolute, here) ? path : absolute, absolute, &status);
    tree_index_add_source(plan->tree, absolute);
    widen_root(plan, folder);
  }
  tree_index_finish(plan->tree);
  set_relative_paths(plan);
}

void plan_widen(Plan *plan, const char *folder) {
  widen_root(plan, folder);
  set_relative_paths(plan);
}

char *plan_published_root(const Plan *plan) {
  g_autofree char *here = path_real("."), *top = repository_top(here);
  const char *below = path_below(plan->root, top ? top : here);
  return g_strdup(below ? below : "");
}

// An absolute link into the input would lead from the port back to CUDA code.
char *plan_link_target(const Plan *plan, const Item *link, GError **error) {
  g_autofree char *target = g_file_read_link(link->absolute, error);
  if (!target)
    return NULL;
  g_autofree char *folder = g_path_get_dirname(link->absolute);
  g_autofree char *named =
      *target == '/' ? path_real(target) : g_canonicalize_filename(target, folder);
  if (!path_below(named, plan->root))
    return g_steal_pointer(&target);
  g_autofree char *way = *target == '/' ? path_relative(folder, named) : g_strdup(target);
  return rename_path(plan->renames, way, g_file_test(named, G_FILE_TEST_IS_DIR));
}

void plan_free(Plan *plan) {
  g_array_unref(plan->items);
  g_clear_pointer(&plan->tree, tree_index_free);
  g_hash_table_unref(plan->used_excludes);
  g_free(plan->root);
  g_free(plan->journal);
  g_free(plan);
}
