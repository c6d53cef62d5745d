#include "cc/tally.h"

#include "cc/variables.h"
#include "files/write.h"

#include <fcntl.h>
#include <unistd.h>

// Where CMake, Meson and autoconf put their trial programs.
static bool is_trial(const char *file) {
  g_autofree char *path = g_canonicalize_filename(file, NULL);
  g_autofree char *here = g_get_current_dir();
  g_autofree char *both = g_strconcat(here, "/ ", path, NULL);
  return g_regex_match_simple(
      "/(CMakeTmp/|CMakeScratch/|CompilerId\\w+/|meson-private/|conftest\\.)", both, G_REGEX_RAW,
      0);
}

void tally_add(TallyMark mark, const char *file) {
  const char *path = g_getenv(TALLY_VARIABLE);
  int tally =
      path && !is_trial(file) ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (tally < 0)
    return;
  write_all(tally, &(char){(char)mark}, 1);
  close(tally);
}

guint tally_count(const char *tally, TallyMark mark) {
  g_autofree char *marks = NULL;
  g_file_get_contents(tally, &marks, NULL, NULL);
  guint count = 0;
  for (const char *each = marks; each && *each; each++)
    count += *each == (char)mark;
  return count;
}
