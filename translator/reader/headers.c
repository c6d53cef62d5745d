#include "reader/headers.h"

#include "base/embedded.h"

#include <sys/stat.h>

struct HeaderSearch {
  const Table *table;
  const TreeIndex *tree;
  GPtrArray *folders;
  GHashTable *real_folders; // by the path that an include spells
  GHashTable *real_files;   // likewise; NULL for one that is not there
};

static bool has_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// Resolving a path takes a system call for each part, so folders are kept.
static char *real_file(const HeaderSearch *search, const char *path) {
  struct stat status;
  if (lstat(path, &status) != 0)
    return NULL;
  if (!S_ISREG(status.st_mode))
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? realpath(path, NULL) : NULL;
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *base = g_path_get_basename(path);
  char *real = g_hash_table_lookup(search->real_folders, parent);
  if (!real)
    g_hash_table_insert(search->real_folders, g_strdup(parent), real = path_real(parent));
  return g_build_filename(real, base, NULL);
}

// The real path of the regular file of that name, or NULL.
static char *own_file(const HeaderSearch *search, const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(*name == '/' ? "/" : folder, name, NULL);
  void *real;
  if (!g_hash_table_lookup_extended(search->real_files, path, NULL, &real))
    g_hash_table_insert(search->real_files, g_strdup(path), real = real_file(search, path));
  return g_strdup(real);
}

bool is_toolkit_folder(const char *folder) {
  return (has_file(folder, "cuda_runtime_api.h") && has_file(folder, "driver_types.h")) ||
         has_file(folder, "../crt/host_config.h") || has_file(folder, STAND_IN_SHIM);
}

HeaderSearch *header_search_new(const Table *table, const Settings *settings,
                                const TreeIndex *tree) {
  HeaderSearch *search = g_new(HeaderSearch, 1);
  *search = (HeaderSearch){table, tree, g_ptr_array_new(),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  for (char **folder = settings->include_folders; folder && *folder; folder++)
    if (!is_toolkit_folder(*folder))
      g_ptr_array_add(search->folders, *folder);
  return search;
}

void header_search_free(HeaderSearch *search) {
  g_ptr_array_unref(search->folders);
  g_hash_table_unref(search->real_folders);
  g_hash_table_unref(search->real_files);
  g_free(search);
}

const Row *toolkit_header_row(const Table *table, const char *name) {
  const char *below = *name == '/' && strcasestr(name, "cuda") ? strstr(name, "/include/") : NULL;
  name = below ? below + strlen("/include/") : name;
  const Row *row = table_row(table, name, KIND_HEADER);
  // A row whose name ends in a slash stands for all that is below it.
  for (size_t length = strlen(name); !row && length > 0; length--)
    if (name[length - 1] == '/') {
      g_autofree char *folder = g_strndup(name, length);
      row = table_row(table, folder, KIND_HEADER);
    }
  return row;
}

// A folder that a build would plausibly name with -I, seen from the includer's.
static bool is_near(const char *root, const char *folder, bool angled) {
  g_autofree char *parent = g_path_get_dirname(root);
  if (in_list(strrchr(root, '/') ? strrchr(root, '/') + 1 : root, "include inc includes"))
    return path_below(folder, parent) || path_below(root, folder);
  return !angled && path_below(folder, root);
}

static size_t shared_length(const char *a, const char *b) {
  size_t shared = 0;
  for (size_t i = 0; a[i] && a[i] == b[i]; i++)
    shared = a[i] == '/' ? i : shared;
  return shared;
}

static guint place_among(const GPtrArray *sorted, const char *path) {
  guint low = 0;
  for (guint high = sorted->len; low < high;) {
    guint middle = (low + high) / 2;
    if (strcmp(sorted->pdata[middle], path) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// The closest file whose path ends in the name. A name that the toolkit or the system could
// supply needs a file where an -I is likely to point.
static char *search_tree(const HeaderSearch *search, const char *includer, HeaderName header) {
  const char *slash = strrchr(header.name, '/');
  GPtrArray *paths = g_hash_table_lookup(search->tree->by_name, slash ? slash + 1 : header.name);
  if (!paths)
    return NULL;
  bool of_toolkit = toolkit_header_row(search->table, header.name) != NULL;
  g_autofree char *folder = g_path_get_dirname(includer);
  g_autofree char *ending = g_strconcat("/", header.name, NULL);
  // In sorted paths, the nearer to the includer's place, the longer the start that they share.
  guint above = place_among(paths, includer), below = above;
  const char *best = NULL;
  while (!best && (below > 0 || above < paths->len)) {
    bool goes_down =
        above == paths->len || (below > 0 && shared_length(paths->pdata[below - 1], includer) >=
                                                 shared_length(paths->pdata[above], includer));
    const char *path = paths->pdata[goes_down ? --below : above++];
    if (!g_str_has_suffix(path, ending) || g_str_equal(path, includer))
      continue;
    g_autofree char *root = g_strndup(path, strlen(path) - strlen(ending));
    if (!(of_toolkit || (header.angled && !slash && !g_str_has_suffix(header.name, ".cuh"))) ||
        is_near(root, folder, of_toolkit && header.angled))
      best = path;
  }
  return best ? own_file(search, "/", best) : NULL;
}

char *header_search_own(const HeaderSearch *search, const char *includer, HeaderName header) {
  if (embedded_runtime_part(header.name) ||
      (*header.name == '/' && toolkit_header_row(search->table, header.name)))
    return NULL;
  g_autofree char *folder = g_path_get_dirname(includer);
  char *found = header.angled ? NULL : own_file(search, folder, header.name);
  FOR_EACH_POINTER (const char, each, search->folders)
    if (!found)
      found = own_file(search, each, header.name);
  if (!found && search->tree)
    found = search_tree(search, includer, header);
  // A wrapper named like the header that it wraps does not include itself.
  if (g_strcmp0(found, includer) == 0)
    g_clear_pointer(&found, g_free);
  return found;
}
