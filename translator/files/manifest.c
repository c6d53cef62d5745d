#include "files/manifest.h"

#include "files/read.h"
#include "files/write.h"

#include <fcntl.h>
#include <unistd.h>

#define FIRST_LINE "cuport-manifest 1\n"

enum { DIGEST_LENGTH = 32 };

struct Manifest {
  char *path;
  int log;             // the file, open for appending
  GHashTable *digests; // from a path to its digests, separated by blanks
};

// It only tells edits from output, which nobody forges, and is the fastest that GLib has.
char *manifest_digest(GBytes *content) {
  return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, content);
}

GBytes *without_carriage_returns(GBytes *content) {
  size_t size, kept = 0;
  const char *text = g_bytes_get_data(content, &size);
  if (size == 0 || memchr(text, '\0', size) || !memchr(text, '\r', size))
    return g_bytes_ref(content);
  char *plain = g_malloc(size);
  for (size_t i = 0; i < size; i++)
    if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
      plain[kept++] = text[i];
  return g_bytes_new_take(plain, kept);
}

// GLib complains of a lone backslash at the end, as where a kill cut the line short.
static bool is_whole(const char *line) {
  size_t length = strlen(line), end = length;
  while (end > 0 && line[end - 1] == '\\')
    end--;
  return length > DIGEST_LENGTH + 1 && line[DIGEST_LENGTH] == ' ' && (length - end) % 2 == 0;
}

static void read_line(Manifest *manifest, const char *line) {
  if (!is_whole(line))
    return;
  char *path = g_strcompress(line + DIGEST_LENGTH + 1);
  const char *earlier = g_hash_table_lookup(manifest->digests, path);
  g_hash_table_insert(
      manifest->digests, path,
      g_strdup_printf("%.*s%s%s", DIGEST_LENGTH, line, earlier ? " " : "", earlier ? earlier : ""));
}

static bool load(Manifest *manifest, GError **error) {
  g_autoptr(GBytes) bytes = read_file(manifest->path, error);
  if (!bytes)
    return false;
  g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
  if (text)
    g_strdelimit(text, "\r", '\n');
  if (!text || !g_str_has_prefix(text, FIRST_LINE))
    return fail(error,
                "%s: is damaged, or from a later cuport. Remove it to go on; files that differ "
                "from the port are then kept as edited by hand",
                manifest->path);
  for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
    read_line(manifest, line);
  return true;
}

static bool open_log(Manifest *manifest, GError **error) {
  manifest->log = open(manifest->path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_CLOEXEC);
  return manifest->log >= 0 || fail_errno(error, manifest->path, "write");
}

static Manifest *manifest_new(const char *path) {
  Manifest *manifest = g_new(Manifest, 1);
  *manifest = (Manifest){g_strdup(path), -1,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
  return manifest;
}

Manifest *manifest_read(const char *path, GError **error) {
  g_autoptr(Manifest) manifest = manifest_new(path);
  return load(manifest, error) ? g_steal_pointer(&manifest) : NULL;
}

Manifest *manifest_open(const char *path, GError **error) {
  g_autoptr(Manifest) manifest = manifest_new(path);
  bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
  return (exists ? load(manifest, error) : manifest_save(manifest, error)) &&
                 open_log(manifest, error)
             ? g_steal_pointer(&manifest)
             : NULL;
}

void manifest_free(Manifest *manifest) {
  if (manifest->log >= 0)
    close(manifest->log);
  g_free(manifest->path);
  g_hash_table_unref(manifest->digests);
  g_free(manifest);
}

bool manifest_has(const Manifest *manifest, const char *path) {
  return g_hash_table_contains(manifest->digests, path);
}

GPtrArray *manifest_paths(const Manifest *manifest) { return sorted_keys(manifest->digests); }

bool manifest_lists(const Manifest *manifest, const char *path, const char *digest) {
  return in_list(digest, g_hash_table_lookup(manifest->digests, path));
}

static void add_line(GString *text, const char *path, const char *digest) {
  g_autofree char *escaped = g_strescape(path, NULL);
  g_string_append_c(g_string_append_len(text, digest, DIGEST_LENGTH), ' ');
  g_string_append_c(g_string_append(text, escaped), '\n');
}

bool manifest_announce(const Manifest *manifest, const char *path, const char *digest,
                       GError **error) {
  g_autoptr(GString) line = g_string_new("");
  add_line(line, path, digest);
  return write_all(manifest->log, line->str, line->len) ||
         fail_errno(error, manifest->path, "write");
}

void manifest_set(Manifest *manifest, const char *path, const char *digest) {
  g_hash_table_insert(manifest->digests, g_strdup(path), g_strdup(digest));
}

bool manifest_save(const Manifest *manifest, GError **error) {
  GString *text = g_string_new(FIRST_LINE);
  g_autoptr(GPtrArray) paths = manifest_paths(manifest);
  FOR_EACH_POINTER (const char, path, paths) {
    const char *digests = g_hash_table_lookup(manifest->digests, path);
    for (size_t at = 0, length = strlen(digests); at < length; at += DIGEST_LENGTH + 1)
      add_line(text, path, digests + at);
  }
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  return write_if_changed(manifest->path, bytes, 0644, error);
}
