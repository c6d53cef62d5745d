#include "writers/prebuild.h"

#include "files/write.h"

#include <fcntl.h>
#include <sys/stat.h>

static void append_name(GString *text, const char *path) {
  for (; *path; path++) {
    if (strchr(" \t#:$", *path))
      g_string_append_c(text, *path == '$' ? '$' : '\\');
    g_string_append_c(text, *path);
  }
}

bool depfile_write(const char *path, const char *output, const GPtrArray *inputs, GError **error) {
  g_autoptr(GString) text = g_string_new(""), empty_rules = g_string_new("");
  append_name(text, output);
  g_string_append_c(text, ':');
  FOR_EACH_POINTER (const char, input, inputs) {
    if (strchr(input, '\n'))
      return fail(error, "%s: cannot list %s, since make has no way to spell it", path, input);
    append_name(g_string_append(text, " \\\n  "), input);
    if (input == inputs->pdata[0])
      continue;
    append_name(empty_rules, input);
    g_string_append(empty_rules, ":\n");
  }
  g_string_append_printf(text, "\n%s", empty_rules->str);
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  return write_named_output(path, bytes, 0644, error);
}

static gint64 modified(const char *path) {
  struct stat status;
  return stat(path, &status) == 0
             ? status.st_mtim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_mtim.tv_nsec
             : 0;
}

// make may know of prerequisites that cuport does not, such as the Makefile.
void output_mark_fresh(const char *output, const GPtrArray *inputs) {
  bool is_stale = g_getenv("MAKELEVEL") != NULL;
  FOR_EACH_POINTER (const char, input, inputs)
    is_stale = is_stale || modified(input) > modified(output);
  if (is_stale && g_file_test(output, G_FILE_TEST_IS_REGULAR))
    utimensat(AT_FDCWD, output, NULL, 0);
}

void output_mark_stale(const char *output) {
  if (g_file_test(output, G_FILE_TEST_IS_REGULAR))
    utimensat(AT_FDCWD, output, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, {.tv_sec = 1}}, 0);
}
