#include "files/guard.h"

#include "base/words.h"
#include "files/include_scan.h"
#include "files/journal.h"
#include "files/read.h"

#define SOURCE_ROLE "one of the sources, which only --in-place rewrites"

// A process makes one run, and its workers inherit this.
static struct {
  GHashTable *roles;      // by real path
  GPtrArray *sources;     // their paths
  GPtrArray *folders;     // where includes are looked for
  GBytes *standard_input; // may be NULL
} inputs;

char *path_entry(const char *path) {
  g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
  g_autofree char *folder = path_real(parent);
  return g_canonicalize_filename(name, folder);
}

static void add_input(char *real, const char *role) {
  if (!inputs.roles)
    inputs.roles = string_set_new();
  g_hash_table_insert(inputs.roles, real, (char *)role);
}

void guard_input(const char *path, const char *role) {
  if (path)
    add_input(path_real(path), role);
}

static void add_folders(char *const *folders) {
  for (; folders && *folders; folders++)
    if (!words_hold(inputs.folders, *folders))
      words_add(inputs.folders, *folders, NULL);
}

void guard_plan(const Plan *plan, const Settings *settings) {
  if (!inputs.sources) {
    inputs.sources = words_new();
    inputs.folders = words_new();
  }
  add_folders(settings->include_folders);
  FOR_EACH (const Item, item, plan->items) {
    add_folders(item->include_folders);
    if (item->content && !inputs.standard_input)
      inputs.standard_input = g_bytes_ref(item->content);
    if (item->kind == ITEM_SOURCE)
      words_add(inputs.sources, item->absolute, NULL);
    if (item->kind == ITEM_SOURCE || item->kind == ITEM_BUILD)
      add_input(g_strdup(item->absolute), SOURCE_ROLE);
  }
}

static bool check_role(const char *path, const char *real, GError **error) {
  const char *role = inputs.roles ? g_hash_table_lookup(inputs.roles, real) : NULL;
  return !role || fail(error, "%s: is %s, and the output would overwrite it", path, role);
}

bool guard_allows(const char *path, GError **error) {
  if (!inputs.roles || !g_file_test(path, G_FILE_TEST_EXISTS))
    return true;
  g_autofree char *entry = path_entry(path);
  return check_role(path, entry, error);
}

static char *file_in(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(*name == '/' ? "/" : folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path_real(path) : NULL;
}

// Adds the real paths of the headers that the text includes, under any condition.
static void add_includes(GPtrArray *paths, GBytes *bytes, const char *folder) {
  size_t size;
  const char *text = g_bytes_get_data(bytes, &size);
  if (size == 0)
    return;
  for (IncludeScan scan = {.rest = text, .end = text + size}; include_scan_next(&scan);) {
    char *path = scan.angled && *scan.name != '/' ? NULL : file_in(folder, scan.name);
    for (guint i = 0; !path && i < inputs.folders->len; i++)
      path = file_in(inputs.folders->pdata[i], scan.name);
    if (path)
      g_ptr_array_add(paths, path);
  }
}

// Whether the file is a source under another name, or a header that one reaches.
static bool is_reached(const char *target) {
  g_autoptr(GPtrArray) paths = words_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  words_extend(paths, inputs.sources);
  if (inputs.standard_input)
    add_includes(paths, inputs.standard_input, ".");
  for (guint i = 0; i < paths->len; i++) {
    char *path = paths->pdata[i];
    if (!g_hash_table_add(seen, path))
      continue;
    if (is_same_file(path, target))
      return true;
    g_autoptr(GBytes) text = read_file(path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (text)
      add_includes(paths, text, folder);
  }
  return false;
}

bool guard_allows_named(const char *path, GError **error) {
  g_autofree char *real = path_real(path), *name = g_path_get_basename(real);
  if (in_list(name, MANIFEST_NAME " " JOURNAL_NAME))
    return fail(error, "%s: has the name of one of cuport's records; choose another", path);
  if (!g_file_test(real, G_FILE_TEST_IS_REGULAR))
    return true;
  return check_role(path, real, error) &&
         (!inputs.sources || !is_reached(real) ||
          fail(error,
               "%s: is a source, or a header that one includes, and the output would overwrite it",
               path));
}

bool guard_allows_data(const char *path, GError **error) {
  g_autofree char *real = path_real(path);
  bool is_code = has_source_suffix(real) || is_build_file(real);
  return guard_allows_named(path, error) &&
         (!is_code || !g_file_test(real, G_FILE_TEST_IS_REGULAR) ||
          fail(error, "%s: is a source or a build file, and the output would overwrite it", path));
}
