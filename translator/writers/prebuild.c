#include "writers/prebuild.h"

#include "files/guard.h"
#include "files/named_output.h"
#include "files/read.h"

#include <fcntl.h>
#include <sys/stat.h>

// As GNU make reads a name. `%` is syntax only in a target, and `|` only in a prerequisite.
static void append_name(GString *text, const char *path, bool is_target) {
  for (; *path; path++)
    if (*path == '=') // No backslash keeps this from making an assignment.
      g_string_append(text, "$(strip =)");
    else if (*path == ';') // The line is searched for a recipe twice.
      g_string_append(text, "\\\\\\;");
    else if (*path == '$')
      g_string_append(text, "$$");
    else if (strchr(" \t#:*?[", *path) || *path == (is_target ? '%' : '|'))
      g_string_append_c(g_string_append_c(text, '\\'), *path);
    else
      g_string_append_c(text, *path);
}

// An earlier depfile for the same output may have a build file's name, such as deps.mk.
bool depfile_check(const char *path, const char *output, GError **error) {
  g_autofree char *real = path_real(path), *real_output = path_real(output);
  if (g_str_equal(real, real_output) && !g_str_has_prefix(path, "/dev/"))
    return fail(error, "%s: is both the output and the depfile", path);
  g_autoptr(GString) opening = g_string_new("");
  append_name(opening, output, true);
  g_string_append(opening, ": \\\n  ");
  g_autoptr(GBytes) present = read_file(path, NULL);
  bool is_earlier = present && g_bytes_get_size(present) > opening->len &&
                    memcmp(g_bytes_get_data(present, NULL), opening->str, opening->len) == 0;
  return is_earlier ? guard_allows_named(path, error) : guard_allows_data(path, error);
}

bool depfile_write(const char *path, const char *output, const GPtrArray *inputs, GError **error) {
  g_autoptr(GString) text = g_string_new(""), empty_rules = g_string_new("");
  append_name(text, output, true);
  g_string_append_c(text, ':');
  FOR_EACH_POINTER (const char, input, inputs) {
    if (strchr(input, '\n'))
      return fail(error, "%s: cannot list %s, since make has no way to spell it", path, input);
    append_name(g_string_append(text, " \\\n  "), input, false);
    if (input == inputs->pdata[0])
      continue;
    append_name(empty_rules, input, true);
    g_string_append(empty_rules, ":\n");
  }
  g_string_append_printf(text, "\n%s", empty_rules->str);
  g_autoptr(GBytes) bytes = g_bytes_new(text->str, text->len);
  return named_output_write(path, bytes, error);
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
