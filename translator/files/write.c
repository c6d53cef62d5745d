#include "files/write.h"

#include "files/guard.h"
#include "files/read.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// It is as short for the longest name as for any other.
static char *temporary_for(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  return g_strdup_printf("%.*s" TEMPORARY_PREFIX "%08x", (int)(name - path), path,
                         g_str_hash(name));
}

// Waits for whoever holds the file, and tells whether it still has that name.
static bool claim(int file, const char *path, struct stat *status) {
  struct stat named;
  flock(file, LOCK_EX);
  return fstat(file, status) == 0 && lstat(path, &named) == 0 && named.st_ino == status->st_ino;
}

// A temporary that nobody holds was left by a run that was killed.
static bool remove_abandoned(const char *temporary) {
  struct stat status;
  int file = open(temporary, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0)
    return errno == ENOENT || unlink(temporary) == 0;
  bool gone = !claim(file, temporary, &status) || unlink(temporary) == 0;
  close(file);
  return gone;
}

static int open_temporary(const char *temporary, mode_t mode, struct stat *status) {
  for (;;) {
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (file < 0 && (errno != EEXIST || !remove_abandoned(temporary)))
      return -1;
    if (file >= 0 && claim(file, temporary, status))
      return file;
    if (file >= 0)
      close(file);
  }
}

bool write_all(int file, const char *data, size_t size) {
  for (ssize_t count; size > 0; size -= count, data += count)
    if ((count = write(file, data, size)) < 0)
      return false;
  return true;
}

// What replaces a file gets its owner, where that is allowed, and reaches the disk first.
static bool settle(int file, const char *path) {
  struct stat old;
  if (lstat(path, &old) != 0) // A network file system tells of a full disk at a close.
    return close(fcntl(file, F_DUPFD_CLOEXEC, 0)) == 0;
  G_GNUC_UNUSED int refused = fchown(file, old.st_uid, old.st_gid);
  return fsync(file) == 0;
}

static bool replace(const char *path, GBytes *content, mode_t mode, GError **error) {
  g_autofree char *temporary = temporary_for(path);
  struct stat status;
  int file = open_temporary(temporary, mode, &status);
  if (file < 0)
    return fail_errno(error, path, "write");
  bool written = write_all(file, g_bytes_get_data(content, NULL), g_bytes_get_size(content)) &&
                 ((status.st_mode & ALLPERMS) == mode || fchmod(file, mode) == 0) &&
                 settle(file, path) && rename(temporary, path) == 0;
  if (!written) {
    fail_errno(error, path, "write");
    unlink(temporary);
  }
  close(file);
  return written;
}

static bool holds(const char *path, GBytes *content) {
  g_autoptr(GBytes) present = read_file(path, NULL);
  return present && g_bytes_equal(present, content);
}

bool write_file(const char *path, GBytes *content, mode_t mode, GError **error) {
  return guard_allows(path, error) && replace(path, content, mode, error);
}

bool write_if_changed(const char *path, GBytes *content, mode_t mode, GError **error) {
  return holds(path, content) || write_file(path, content, mode, error);
}

bool rewrite_input(const char *path, GBytes *content, mode_t mode, GError **error) {
  return holds(path, content) || replace(path, content, mode, error);
}

static bool write_stream(FILE *stream, const char *name, GBytes *content, GError **error) {
  size_t size;
  const char *text = g_bytes_get_data(content, &size);
  bool written = stream && (size == 0 || fwrite(text, size, 1, stream) == 1) && fflush(stream) == 0;
  return written || fail_errno(error, name, "write");
}

bool write_named_output(const char *path, GBytes *content, mode_t mode, GError **error) {
  struct stat status;
  // Replacing a file that the shell opened with `>>` would lose what it holds.
  if (g_str_equal(path, "/dev/stdout"))
    return write_standard_output(content, error);
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    FILE *stream = fopen(path, "wb");
    bool written = write_stream(stream, path, content, error);
    if (stream)
      fclose(stream);
    return written;
  }
  if (!guard_allows_named(path, error))
    return false;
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
  if (!guard_allows(path, error))
    return false;
  g_autofree char *temporary = temporary_for(path);
  if (!remove_abandoned(temporary) || symlink(target, temporary) != 0)
    return fail_errno(error, path, "write");
  if (rename(temporary, path) == 0)
    return true;
  fail_errno(error, path, "write");
  unlink(temporary);
  return false;
}
