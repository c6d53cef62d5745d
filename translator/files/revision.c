#include "files/revision.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

// With an index of its own, and none of the repository's hooks or monitors.
static bool check_out(const Revision *revision, const char *commit, const char *path,
                      char **complaint, GError **error) {
  g_autofree char *index = g_build_filename(revision->temporary, "index", NULL);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "GIT_INDEX_FILE", index, TRUE);
  g_autofree char *source = g_strconcat("--source=", commit, NULL);
  g_autofree char *files = g_strconcat(":(top,literal)", path, NULL);
  // clang-format off
  const char *command[] = {"git", "--work-tree", revision->top, "-c", "core.fsmonitor=false",
                           "-c", "core.hooksPath=/dev/null", "-c", "core.sparseCheckout=false",
                           "restore", "--no-recurse-submodules", source, "--", files, NULL};
  // clang-format on
  int status;
  return g_spawn_sync(NULL, (char **)command, environment,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, complaint,
                      &status, error) &&
         status == 0;
}

bool revision_copy(Revision *revision, const char *name, GError **error) {
  g_auto(GStrv) parts = g_strsplit(*name ? name : ":", ":", 2);
  const char *path = parts[1] && !g_str_equal(parts[1], ".") ? parts[1] : "";
  g_autofree char *made = g_dir_make_tmp("cuport-XXXXXX", error);
  if (!made)
    return false;
  revision->temporary = path_real(made);
  revision->top = g_build_filename(revision->temporary, "tree", NULL);
  revision->path = g_build_filename(revision->top, path, NULL);
  if (mkdir(revision->top, 0700) != 0)
    return fail_errno(error, revision->top, "make the folder");
  g_autofree char *complaint = NULL;
  g_autoptr(GError) cause = NULL;
  return check_out(revision, parts[0], path, &complaint, &cause) ||
         fail(error, "%s: is no file, folder or git revision (%s)", name,
              cause ? cause->message : g_strstrip(complaint));
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
  return remove(path);
}

void revision_clear(Revision *revision) {
  enum { OPEN_FOLDERS = 16 };
  if (revision->temporary)
    nftw(revision->temporary, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  g_free(revision->temporary);
  g_free(revision->top);
  g_free(revision->path);
  *revision = (Revision){0};
}
