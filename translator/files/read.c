#include "files/read.h"

#include <stdio.h>
#include <sys/stat.h>

// Opening a FIFO would wait for ever.
static bool is_regular(const char *path, GError **error) {
  struct stat status;
  if (stat(path, &status) != 0)
    return fail_errno(error, path, "read");
  return S_ISREG(status.st_mode) || fail(error, "%s: cannot read: it is not a regular file", path);
}

GBytes *read_file(const char *path, GError **error) {
  char *text;
  size_t size;
  if (!is_regular(path, error))
    return NULL;
  GError *cause = NULL;
  if (!g_file_get_contents(path, &text, &size, &cause))
    return fail_because(error, path, "read", cause), NULL;
  return g_bytes_new_take(text, size);
}

GBytes *read_mapped(const char *path, GError **error) {
  if (!is_regular(path, error))
    return NULL;
  GError *cause = NULL;
  g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, &cause);
  if (!mapped)
    return fail_because(error, path, "read", cause), NULL;
  return g_mapped_file_get_bytes(mapped);
}

GBytes *read_standard_input(GError **error) {
  char *text;
  size_t size;
  g_autoptr(GIOChannel) input = g_io_channel_unix_new(fileno(stdin));
  g_io_channel_set_encoding(input, NULL, NULL);
  if (g_io_channel_read_to_end(input, &text, &size, error) != G_IO_STATUS_NORMAL)
    return g_prefix_error(error, "standard input: "), NULL;
  return g_bytes_new_take(text, size);
}

bool has_suffix_in(const char *path, const char *suffixes) {
  const char *dot = strrchr(path, '.');
  if (!dot)
    return false;
  g_autofree char *suffix = g_ascii_strdown(dot + 1, -1);
  return in_list(suffix, suffixes);
}

bool has_source_suffix(const char *path) {
  return has_suffix_in(path,
                       "cu cuh cuhpp cuinc cuinl hip c cc cp cpp cxx c++ cppm ixx h hh hp hpp "
                       "hxx h++ inl inc ipp icc tpp tcc txx");
}
