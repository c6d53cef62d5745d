#include "files/named_output.h"

#include "base/file_kinds.h"
#include "files/guard.h"
#include "files/manifest.h"
#include "files/write.h"

#include <unistd.h>

// The nearest folder above the file whose manifest lists it. Failing that, a source belongs to the
// nearest ported tree, whose next port must not take it for the user's. NULL if there is none.
static char *find_tree(const char *real, bool *is_listed) {
  g_autofree char *nearest = NULL, *folder = g_strdup(real);
  while (!g_str_equal(folder, "/")) {
    g_autofree char *below = folder;
    folder = g_path_get_dirname(below);
    g_autofree char *path = g_build_filename(folder, MANIFEST_NAME, NULL);
    g_autoptr(Manifest) manifest = manifest_read(path, NULL);
    if ((*is_listed = manifest && manifest_has(manifest, path_below(real, folder))))
      return g_steal_pointer(&folder);
    if (manifest && !nearest && has_source_suffix(real) && access(path, W_OK) == 0)
      nearest = g_strdup(folder);
  }
  return g_steal_pointer(&nearest);
}

Outcome named_output_put(const char *path, GBytes *content, mode_t mode, bool force,
                         GError **error) {
  g_autofree char *real = path_real(path), *digest = NULL;
  bool is_listed = false;
  bool is_stream = g_str_equal(path, "/dev/stdout") || (g_file_test(real, G_FILE_TEST_EXISTS) &&
                                                        !g_file_test(real, G_FILE_TEST_IS_REGULAR));
  g_autofree char *tree = is_stream ? NULL : find_tree(real, &is_listed);
  if (!tree)
    return write_named_output(path, content, mode, error) ? OUTCOME_WRITTEN : OUTCOME_FAILED;
  g_autoptr(OutFolder) folder = guard_allows_named(path, error)
                                    ? out_folder_open(tree, force || !is_listed, true, error)
                                    : NULL;
  if (!folder)
    return OUTCOME_FAILED;
  Output output = {path_below(real, tree), content, mode, false};
  Outcome outcome = out_folder_put(folder, output, &digest, error);
  out_folder_record(folder, output.relative, outcome, digest);
  return outcome != OUTCOME_FAILED && out_folder_finish(folder, error) ? outcome : OUTCOME_FAILED;
}

bool named_output_write(const char *path, GBytes *content, GError **error) {
  Outcome outcome = named_output_put(path, content, 0644, false, error);
  if (outcome == OUTCOME_KEPT || outcome == OUTCOME_CONFLICT)
    return fail(error, "%s: was edited by hand since cuport wrote it, and is kept", path);
  return outcome != OUTCOME_FAILED;
}
