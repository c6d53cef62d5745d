#include "cc/overlay.h"

#include "cc/header_origin.h"
#include "compiler/user_cache.h"
#include "files/read.h"
#include "files/write.h"
#include "reader/headers.h"

#include <sys/stat.h>

// Includes in comments and in branches not taken match too, which costs only a needless copy.
#define NAMED_HEADER                                                                               \
  "#[ \t]*(?:include(?:_next)?[ \t]*([\"<])|define[ \t]+\\w+[ \t]+([\"<]))([^\">\n]+)"

struct Overlay {
  char *folder;
  GHashTable *reals;  // from an absolute path as spelt to the real one
  GHashTable *copies; // from a real path to its port
  GRegex *named_header;
  bool skips_system_headers;
};

typedef struct {
  Overlay *overlay;
  const GPtrArray *folders;
  GHashTable *seen;
  GQueue waiting;
  bool has_started;
} Reach;

Overlay *overlay_new(const char *folder) {
  Overlay *overlay = g_new(Overlay, 1);
  *overlay = (Overlay){g_canonicalize_filename(folder, NULL),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       g_regex_new(NAMED_HEADER, G_REGEX_RAW, 0, NULL), false};
  return overlay;
}

void overlay_free(Overlay *overlay) {
  g_free(overlay->folder);
  g_hash_table_unref(overlay->reals);
  g_hash_table_unref(overlay->copies);
  g_regex_unref(overlay->named_header);
  g_free(overlay);
}

void overlay_skip_system_headers(Overlay *overlay) { overlay->skips_system_headers = true; }

// The file that a search starts from is always taken.
static bool is_skipped(const Reach *reach, const char *path) {
  HeaderOrigin origin = reach->has_started ? header_origin(path) : ORIGIN_PROJECT;
  return origin == ORIGIN_TOOLCHAIN ||
         (origin == ORIGIN_SYSTEM && reach->overlay->skips_system_headers);
}

// clang drops ".." from a path by its spelling before it looks in the map.
static void visit(Reach *reach, const char *folder, const char *name) {
  g_autofree char *path = *name == '/' ? g_strdup(name) : g_build_filename(folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || (*name == '/' && is_toolkit_folder(parent)))
    return;
  char *spelt = g_canonicalize_filename(path, NULL);
  if (!g_hash_table_add(reach->seen, spelt) || is_skipped(reach, spelt))
    return;
  g_hash_table_insert(reach->overlay->reals, g_strdup(spelt), path_real(path));
  g_queue_push_tail(&reach->waiting, g_steal_pointer(&path));
}

// Every folder is tried, since #include_next goes on past the first.
static void search(Reach *reach, const char *beside, const char *name) {
  if (beside)
    visit(reach, beside, name);
  FOR_EACH_POINTER (const char, folder, reach->folders)
    visit(reach, folder, name);
}

static void scan(Reach *reach, const char *path) {
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  if (!bytes || g_bytes_get_size(bytes) == 0)
    return;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GMatchInfo) match = NULL;
  g_regex_match_full(reach->overlay->named_header, g_bytes_get_data(bytes, NULL),
                     (gssize)g_bytes_get_size(bytes), 0, 0, &match, NULL);
  for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
    g_autofree char *bracket = g_match_info_fetch(match, 1), *name = g_match_info_fetch(match, 3);
    if (*bracket || has_source_suffix(name))
      search(reach, *bracket == '<' ? NULL : folder, name);
  }
}

void overlay_reach(Overlay *overlay, const char *source, const GPtrArray *include_folders,
                   const GPtrArray *defines) {
  g_autoptr(GHashTable) seen = string_set_new();
  Reach reach = {overlay, include_folders, seen, G_QUEUE_INIT, false};
  g_autofree char *folder = g_path_get_dirname(source);
  // As for a header that -include names.
  search(&reach, ".", source);
  reach.has_started = true;
  FOR_EACH_POINTER (const char, define, defines) {
    g_auto(GStrv) pieces = g_strsplit_set(define, "=\"<>", -1);
    for (char **piece = pieces; *piece; piece++)
      if (has_source_suffix(*piece))
        search(&reach, folder, *piece);
  }
  for (char *path; (path = g_queue_pop_head(&reach.waiting)); g_free(path))
    scan(&reach, path);
}

GHashTable *overlay_files(const Overlay *overlay) {
  GHashTable *files = string_set_new();
  g_autoptr(GList) reals = g_hash_table_get_values(overlay->reals);
  for (const GList *real = reals; real; real = real->next)
    g_hash_table_add(files, g_strdup(real->data));
  return files;
}

const char *overlay_real_path(const Overlay *overlay, const char *path) {
  return g_hash_table_lookup(overlay->reals, path);
}

bool overlay_has_copy(const Overlay *overlay, const char *real) {
  return g_hash_table_contains(overlay->copies, real);
}

bool overlay_is_empty(const Overlay *overlay) { return g_hash_table_size(overlay->copies) == 0; }

// The origin is part of the name, so that #pragma once tells two equal headers apart.
static char *store(const Overlay *overlay, const char *origin, GBytes *content, GError **error) {
  size_t size;
  const guchar *text = g_bytes_get_data(content, &size);
  g_autofree char *digest =
      g_compute_hmac_for_data(G_CHECKSUM_MD5, (const guchar *)origin, strlen(origin), text, size);
  g_autofree char *path = g_build_filename(overlay->folder, digest, NULL);
  if (!user_cache_make(overlay->folder, error))
    return NULL;
  return write_if_changed(path, content, 0644, error) ? g_steal_pointer(&path) : NULL;
}

bool overlay_put(Overlay *overlay, const Item *item, const Result *result, GError **error) {
  if (result->error || result->edits->len == 0)
    return true;
  g_autofree char *real = path_real(item->absolute);
  g_autoptr(GBytes) text = edits_apply(result->original, result->edits);
  char *copy = store(overlay, real, text, error);
  if (copy)
    g_hash_table_insert(overlay->copies, g_steal_pointer(&real), copy);
  return copy != NULL;
}

static void append_quoted(GString *map, const char *key, const char *path) {
  g_autoptr(GString) text = g_string_new(path);
  g_string_replace(text, "'", "''", 0);
  g_string_append_printf(map, ", '%s': '%s'", key, text->str);
}

bool overlay_finish(Overlay *overlay, GPtrArray *flags, GError **error) {
  if (overlay_is_empty(overlay))
    return true;
  g_autoptr(GString) map = g_string_new("{'version': 0, 'use-external-names': false, 'roots': [\n");
  g_autoptr(GPtrArray) paths = sorted_keys(overlay->reals);
  FOR_EACH_POINTER (const char, path, paths) {
    const char *copy =
        g_hash_table_lookup(overlay->copies, g_hash_table_lookup(overlay->reals, path));
    if (!copy)
      continue;
    if (!g_utf8_validate(path, -1, NULL) || strpbrk(path, "\r\n"))
      return fail(
          error, "%s: clang can be given a port only under a path that is one line of UTF-8", path);
    g_string_append(map, "{'type': 'file'");
    append_quoted(map, "name", path);
    append_quoted(map, "external-contents", copy);
    g_string_append(map, "},\n");
  }
  g_string_append(map, "]}\n");
  g_autoptr(GBytes) bytes = g_bytes_new(map->str, map->len);
  char *path = store(overlay, "map", bytes, error);
  if (!path)
    return false;
  g_ptr_array_add(flags, g_strdup("-ivfsoverlay"));
  g_ptr_array_add(flags, path);
  return true;
}

bool overlay_link_copies(const Overlay *overlay, const char *folder, GError **error) {
  g_autoptr(GPtrArray) originals = sorted_keys(overlay->copies);
  FOR_EACH_POINTER (const char, original, originals) {
    struct stat status;
    if (stat(original, &status) != 0)
      return fail_errno(error, original, "read");
    g_autofree char *link =
        g_strdup_printf("%s/%llu-%llu", folder, (unsigned long long)status.st_dev,
                        (unsigned long long)status.st_ino);
    if (!write_link(link, g_hash_table_lookup(overlay->copies, original), error))
      return false;
  }
  return true;
}
