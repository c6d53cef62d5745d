#include "files/ignored.h"

#include <sys/wait.h>

char *repository_top(const char *folder) {
  g_autofree char *marker = g_build_filename(folder, ".git", NULL);
  g_autofree char *parent = g_path_get_dirname(folder);
  if (g_file_test(marker, G_FILE_TEST_EXISTS))
    return g_strdup(folder);
  return g_str_equal(parent, folder) ? NULL : repository_top(parent);
}

void ignored_by_git(const char *folder, GHashTable *paths) {
  // A repository's own configuration could name a monitor program, which must not be started.
  // clang-format off
  const char *command[] = {"git", "-c", "core.fsmonitor=false", "ls-files", "-z",
                           "--others", "--ignored", "--exclude-standard", "--directory", NULL};
  // clang-format on
  g_autofree char *top = repository_top(folder);
  GPid git;
  int output;
  if (!top || !g_spawn_async_with_pipes(folder, (char **)command, NULL,
                                        G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL |
                                            G_SPAWN_DO_NOT_REAP_CHILD,
                                        NULL, NULL, &git, NULL, &output, NULL, NULL))
    return;
  g_autoptr(GIOChannel) channel = g_io_channel_unix_new(output);
  g_io_channel_set_encoding(channel, NULL, NULL);
  g_io_channel_set_close_on_unref(channel, TRUE);
  g_autofree char *listing = NULL;
  size_t size = 0;
  g_io_channel_read_to_end(channel, &listing, &size, NULL);
  waitpid(git, NULL, 0);
  if (size == 0 || g_str_equal(listing, "./"))
    return;
  for (const char *name = listing; name < listing + size; name += strlen(name) + 1)
    g_hash_table_add(paths, g_canonicalize_filename(name, folder));
}
