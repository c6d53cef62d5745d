#include "files/ignored.h"

#include <sys/wait.h>

void ignored_by_git(const char *folder, GHashTable *paths) {
  // A repository's own configuration could name a monitor program, which must not be started.
  const char *command[] = {"git",      "-c",        "core.fsmonitor=false", "ls-files",    "-z",
                           "--others", "--ignored", "--exclude-standard",   "--directory", NULL};
  GPid git;
  int output;
  if (!g_spawn_async_with_pipes(folder, (char **)command, NULL,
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
