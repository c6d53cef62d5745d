#include "twins/deletions.h"

#include "files/guard.h"
#include "files/journal.h"
#include "files/out_folder.h"
#include "files/read.h"

#include <unistd.h>

// In a digest's place. A twin has the digest of its content.
#define MERGED "merged--------------------------"

static char *digest_of(const char *path, GError **error) {
  g_autoptr(GBytes) content = read_file(path, error);
  return content ? manifest_digest(content) : NULL;
}

static void delete_file(const char *path, Console *console) {
  g_autoptr(GError) error = NULL;
  if (unlink(path) != 0 && !fail_errno(&error, path, "delete"))
    console_error(console, "%s", error->message);
}

// The journal is saved whole, so that it never lists one twin without the other.
static bool note(const char *path, const GPtrArray *twins, const GPtrArray *merged,
                 GError **error) {
  g_autoptr(Manifest) journal = manifest_open(path, error);
  if (!journal)
    return false;
  FOR_EACH_POINTER (const Item, twin, twins) {
    g_autofree char *digest = digest_of(twin->absolute, error);
    if (!digest)
      return false;
    manifest_set(journal, twin->absolute, digest);
  }
  FOR_EACH_POINTER (const char, file, merged)
    manifest_set(journal, file, MERGED);
  return manifest_save(journal, error);
}

void deletions_make(const char *output, const GPtrArray *twins, const GPtrArray *merged,
                    Console *console) {
  g_autofree char *path = g_build_filename(output, JOURNAL_NAME, NULL);
  g_autoptr(GError) error = NULL;
  if (!note(path, twins, merged, &error)) {
    console_error(console, "%s; nothing is deleted", error->message);
    return;
  }
  FOR_EACH_POINTER (const Item, twin, twins)
    delete_file(twin->path, console);
  if (console->status == EXIT_DONE)
    delete_file(path, console);
}

static bool is_among(const char *path, char *const *operands) {
  g_autofree char *entry = path_entry(path);
  bool found = false;
  for (; *operands && !found; operands++) {
    g_autofree char *named =
        g_file_test(*operands, G_FILE_TEST_IS_DIR) ? path_real(*operands) : path_entry(*operands);
    found = path_below(entry, named) != NULL;
  }
  return found;
}

// Whether the journal is of a merge of these operands, whose output is all there still.
static bool may_resume(const Manifest *journal, const GPtrArray *paths, char *const *operands) {
  bool has_merged = false;
  FOR_EACH_POINTER (const char, path, paths) {
    bool is_merged = manifest_lists(journal, path, MERGED);
    if (is_merged ? !g_file_test(path, G_FILE_TEST_IS_REGULAR) : !is_among(path, operands))
      return false;
    has_merged |= is_merged;
  }
  return has_merged;
}

bool deletions_resume(const char *output, char *const *operands, Console *console) {
  g_autofree char *path = g_build_filename(output, JOURNAL_NAME, NULL);
  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    return false;
  g_autoptr(OutFolder) lock = out_folder_open(output, false, false, NULL);
  g_autoptr(Manifest) journal = lock ? manifest_read(path, NULL) : NULL;
  g_autoptr(GPtrArray) paths = journal ? manifest_paths(journal) : NULL;
  if (!journal || !may_resume(journal, paths, operands))
    return false;
  FOR_EACH_POINTER (const char, twin, paths) {
    g_autofree char *digest = is_among(twin, operands) ? digest_of(twin, NULL) : NULL;
    if (digest && manifest_lists(journal, twin, digest))
      delete_file(twin, console);
  }
  if (console->status == EXIT_DONE)
    delete_file(path, console);
  return true;
}
