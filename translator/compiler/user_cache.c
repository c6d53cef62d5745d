#include "compiler/user_cache.h"

#include <errno.h>
#include <unistd.h>

char *user_cache_path(const char *name) {
  const char *given = g_getenv("CUPORT_CACHE");
  g_autofree char *path = given && *given
                              ? g_build_filename(given, name, NULL)
                              : g_build_filename(g_get_user_cache_dir(), "cuport", name, NULL);
  return g_canonicalize_filename(path, NULL);
}

bool user_cache_make(const char *folder, GError **error) {
  return (g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0) ||
         fail(error,
              "%s: cannot make the cache folder: %s; set CUPORT_CACHE to a folder that you can "
              "write to",
              folder, g_strerror(errno));
}
