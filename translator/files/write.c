#include "files/write.h"

#include "files/read.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_file(const char *path, GBytes *content, mode_t mode, GError **error) {
  size_t size;
  const char *text = g_bytes_get_data(content, &size);
  GError *cause = NULL;
  if (!g_file_set_contents_full(path, text ? text : "", (gssize)size,
                                G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                (int)mode, &cause))
    return fail_because(error, path, "write", cause);
  return chmod(path, mode) == 0 || fail_errno(error, path, "set the mode");
}

bool write_if_changed(const char *path, GBytes *content, mode_t mode, GError **error) {
  g_autoptr(GBytes) present = read_file(path, NULL);
  return (present && g_bytes_equal(present, content)) || write_file(path, content, mode, error);
}

static bool write_stream(FILE *stream, const char *name, GBytes *content, GError **error) {
  size_t size;
  const char *text = g_bytes_get_data(content, &size);
  bool written = stream && (size == 0 || fwrite(text, size, 1, stream) == 1) && fflush(stream) == 0;
  return written || fail_errno(error, name, "write");
}

bool write_named_output(const char *path, GBytes *content, mode_t mode, GError **error) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    FILE *stream = fopen(path, "wb");
    bool written = write_stream(stream, path, content, error);
    if (stream)
      fclose(stream);
    return written;
  }
  g_autofree char *real = path_real(path);
  g_autofree char *folder = g_path_get_dirname(real);
  if (g_mkdir_with_parents(folder, 0777) != 0)
    return fail_errno(error, path, "make its folder");
  return write_if_changed(real, content, mode, error);
}

bool write_standard_output(GBytes *content, GError **error) {
  return write_stream(stdout, "standard output", content, error);
}

bool write_link(const char *path, const char *target, GError **error) {
  g_autofree char *temporary = g_strdup_printf("%s.%08x", path, g_random_int());
  if (symlink(target, temporary) != 0)
    return fail_errno(error, path, "write");
  if (rename(temporary, path) == 0)
    return true;
  fail_errno(error, path, "write");
  unlink(temporary);
  return false;
}
