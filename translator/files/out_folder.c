#include "files/out_folder.h"

#include "base/embedded.h"
#include "files/manifest.h"
#include "files/read.h"
#include "files/released_runtime.h"
#include "files/write.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct OutFolder {
  char *path;
  int lock;
  bool force;
  Manifest *manifest; // may be NULL
  GHashTable *made;   // the folders known to be real ones
  GHashTable *modes;  // of folders that are yet to be made
};

OutFolder *out_folder_open(const char *path, bool force, bool with_manifest, GError **error) {
  g_autoptr(OutFolder) folder = g_new(OutFolder, 1);
  *folder = (OutFolder){g_strdup(path), -1, force, NULL, string_set_new(), string_set_new()};
  if (g_mkdir_with_parents(path, 0777) != 0 ||
      (folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
    return fail_errno(error, path, "make the output folder"), NULL;
  // Some network file systems have no locks; writes are atomic there too.
  if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (isatty(STDERR_FILENO))
      fprintf(stderr, "cuport: waiting for another run that writes to %s\n", path);
    flock(folder->lock, LOCK_EX);
  }
  g_autofree char *manifest = g_build_filename(path, MANIFEST_NAME, NULL);
  if (with_manifest && !(folder->manifest = manifest_open(manifest, error)))
    return NULL;
  return g_steal_pointer(&folder);
}

bool out_folder_finish(OutFolder *folder, GError **error) {
  return !folder->manifest || manifest_save(folder->manifest, error);
}

void out_folder_free(OutFolder *folder) {
  if (folder->lock >= 0)
    close(folder->lock);
  g_clear_pointer(&folder->manifest, manifest_free);
  g_hash_table_unref(folder->made);
  g_hash_table_unref(folder->modes);
  g_free(folder->path);
  g_free(folder);
}

static bool make_parent(OutFolder *folder, const char *relative, GError **error) {
  g_autofree char *parent = g_path_get_dirname(relative);
  return g_str_equal(parent, ".") || out_folder_make(folder, parent, error);
}

// The owner keeps every right to a folder, so that the next port can write there.
void out_folder_expect(OutFolder *folder, const char *relative, mode_t mode) {
  g_hash_table_insert(folder->modes, g_strdup(relative), GUINT_TO_POINTER(mode | S_IRWXU));
}

bool out_folder_make(OutFolder *folder, const char *relative, GError **error) {
  if (g_hash_table_contains(folder->made, relative))
    return true;
  if (!make_parent(folder, relative, error))
    return false;
  g_autofree char *path = g_build_filename(folder->path, relative, NULL);
  struct stat status;
  mode_t mode = GPOINTER_TO_UINT(g_hash_table_lookup(folder->modes, relative));
  if (mkdir(path, mode ? mode : 0777) == 0) {
    if (mode && chmod(path, mode) != 0)
      return fail_errno(error, path, "set the mode");
  } else if (errno != EEXIST || lstat(path, &status) != 0) {
    return fail_errno(error, path, "make the folder");
  } else if (!S_ISDIR(status.st_mode)) {
    return fail(error, "%s: is a link or a file, where the port has a folder; move it away", path);
  }
  g_hash_table_add(folder->made, g_strdup(relative));
  return true;
}

static GBytes *present_content(const char *path, const struct stat *status, GError **error) {
  if (!S_ISLNK(status->st_mode))
    return read_mapped(path, error);
  char *target = g_file_read_link(path, error);
  return target ? g_bytes_new_take(target, strlen(target)) : NULL;
}

static bool is_listed(const OutFolder *folder, const char *relative, GBytes *content) {
  g_autofree char *digest = manifest_digest(content);
  return folder->manifest && manifest_lists(folder->manifest, relative, digest);
}

// What becomes of something that is already there. OUTCOME_WRITTEN means that it may be replaced.
static Outcome judge(const OutFolder *folder, const char *path, const struct stat *status,
                     Output output, GError **error) {
  g_autoptr(GBytes) present = present_content(path, status, error);
  if (!present)
    return OUTCOME_FAILED;
  if (S_ISLNK(status->st_mode) == output.is_link && g_bytes_equal(present, output.content)) {
    if (!output.is_link && (status->st_mode & 07777) != output.mode &&
        chmod(path, output.mode) != 0)
      return fail_errno(error, path, "set the mode"), OUTCOME_FAILED;
    return OUTCOME_UP_TO_DATE;
  }
  if (folder->force || is_listed(folder, output.relative, present))
    return OUTCOME_WRITTEN;
  // Line ends that git changed are no edit.
  g_autoptr(GBytes) plain = without_carriage_returns(present);
  if (S_ISLNK(status->st_mode) == output.is_link && g_bytes_equal(plain, output.content))
    return OUTCOME_UP_TO_DATE;
  if (is_listed(folder, output.relative, plain) ||
      (embedded_runtime_part(output.relative) && is_released_runtime(plain)))
    return OUTCOME_WRITTEN;
  return is_listed(folder, output.relative, output.content) ? OUTCOME_KEPT : OUTCOME_CONFLICT;
}

static bool write_output(const char *path, Output output, GError **error) {
  if (!output.is_link)
    return write_file(path, output.content, output.mode, error);
  g_autofree char *target =
      g_strndup(g_bytes_get_data(output.content, NULL), g_bytes_get_size(output.content));
  return write_link(path, target, error);
}

Outcome out_folder_put(OutFolder *folder, Output output, char **digest, GError **error) {
  *digest = manifest_digest(output.content);
  if (!make_parent(folder, output.relative, error))
    return OUTCOME_FAILED;
  g_autofree char *path = g_build_filename(folder->path, output.relative, NULL);
  struct stat status;
  Outcome outcome =
      lstat(path, &status) == 0 ? judge(folder, path, &status, output, error) : OUTCOME_WRITTEN;
  if (outcome != OUTCOME_WRITTEN)
    return outcome;
  if (folder->manifest && !manifest_announce(folder->manifest, output.relative, *digest, error))
    return OUTCOME_FAILED;
  return write_output(path, output, error) ? OUTCOME_WRITTEN : OUTCOME_FAILED;
}

bool out_folder_replace(OutFolder *folder, const char *relative, const char *text, GError **error) {
  g_autofree char *path = g_build_filename(folder->path, relative, NULL);
  g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
  g_autoptr(GBytes) present = read_file(path, NULL);
  if (present && g_bytes_equal(present, content))
    return true;
  if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
    return fail(error, "%s: is a link, which is never written through; move it away", path);
  return make_parent(folder, relative, error) && rewrite_input(path, content, 0644, error);
}

const char *out_folder_path(const OutFolder *folder) { return folder->path; }

void out_folder_record(OutFolder *folder, const char *relative, Outcome outcome,
                       const char *digest) {
  if (folder->manifest && (outcome == OUTCOME_WRITTEN || outcome == OUTCOME_UP_TO_DATE))
    manifest_set(folder->manifest, relative, digest);
}
