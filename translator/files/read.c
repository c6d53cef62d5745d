#include "files/read.h"

#include <stdio.h>
#include <sys/stat.h>

// Mapping a smaller file costs more than copying it.
enum { LEAST_MAPPED = 256 << 10 };

static GBytes *copy_of(const char *path, GError **error) {
  char *text;
  size_t size;
  return g_file_get_contents(path, &text, &size, error) ? g_bytes_new_take(text, size) : NULL;
}

static GBytes *mapping_of(const char *path, GError **error) {
  g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, error);
  return mapped ? g_mapped_file_get_bytes(mapped) : NULL;
}

static GBytes *read_regular(const char *path, bool may_map, GError **error) {
  struct stat status;
  if (stat(path, &status) != 0)
    return fail_errno(error, path, "read"), NULL;
  if (!S_ISREG(status.st_mode)) // Opening a FIFO would wait for ever.
    return fail(error, "%s: cannot read: it is not a regular file", path), NULL;
  if (!may_map && status.st_size > LIMIT_READ_MEGABYTES << 20)
    return fail(error, "%s: is larger than %d MB, which is the limit for reading a file", path,
                LIMIT_READ_MEGABYTES),
           NULL;
  GError *cause = NULL;
  GBytes *bytes = (may_map && status.st_size >= LEAST_MAPPED ? mapping_of : copy_of)(path, &cause);
  if (!bytes)
    fail_because(error, path, "read", cause);
  return bytes;
}

GBytes *read_file(const char *path, GError **error) { return read_regular(path, false, error); }

GBytes *read_mapped(const char *path, GError **error) { return read_regular(path, true, error); }

GBytes *read_standard_input(GError **error) {
  size_t room = (LIMIT_SOURCE_MEGABYTES << 20) + 1;
  g_autofree char *text = g_malloc(room);
  size_t size = fread(text, 1, room, stdin);
  if (ferror(stdin))
    return fail_errno(error, "standard input", "read"), NULL;
  if (size == room)
    return fail(error, "standard input: is larger than %d MB, which is the limit for a source",
                LIMIT_SOURCE_MEGABYTES),
           NULL;
  text[size] = '\0';
  return g_bytes_new_take(g_realloc(g_steal_pointer(&text), size + 1), size);
}

bool is_same_file(const char *a, const char *b) {
  struct stat left, right;
  return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
         left.st_ino == right.st_ino;
}
