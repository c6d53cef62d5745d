#include "cc/archive.h"

#include "files/read.h"

#include <ar.h>

#define THIN_MAGIC "!<thin>\n"

static size_t number_in(const char *field, size_t width) {
  g_autofree char *digits = g_strndup(field, width);
  return g_ascii_strtoull(digits, NULL, 10);
}

// A thin archive's member is named "/OFFSET", and its path is at that offset in the member "//".
static GBytes *read_thin_member(const char *archive, const struct ar_hdr *header,
                                const char *paths) {
  size_t offset = number_in(header->ar_name + 1, sizeof header->ar_name - 1);
  const char *end = paths && offset < strlen(paths) ? strstr(paths + offset, "/\n") : NULL;
  if (!end)
    return NULL;
  g_autofree char *name = g_strndup(paths + offset, end - paths - offset);
  g_autofree char *folder = g_path_get_dirname(archive);
  g_autofree char *path = g_build_filename(*name == '/' ? "/" : folder, name, NULL);
  return read_mapped(path, NULL);
}

static void add_members(GPtrArray *objects, const char *path, GBytes *archive, bool is_thin) {
  size_t size;
  const char *data = g_bytes_get_data(archive, &size);
  g_autofree char *paths = NULL;
  for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= size;) {
    const struct ar_hdr *header = (const struct ar_hdr *)(data + at);
    at += sizeof *header;
    bool is_table = header->ar_name[0] == '/' && !g_ascii_isdigit(header->ar_name[1]);
    size_t length = is_thin && !is_table
                        ? 0
                        : MIN(number_in(header->ar_size, sizeof header->ar_size), size - at);
    if (is_table && header->ar_name[1] == '/' && !paths)
      paths = g_strndup(data + at, length);
    GBytes *member = is_table  ? NULL
                     : is_thin ? read_thin_member(path, header, paths)
                               : g_bytes_new_from_bytes(archive, at, length);
    if (member)
      g_ptr_array_add(objects, member);
    at += length + length % 2;
  }
}

GPtrArray *objects_in(const char *path) {
  GPtrArray *objects = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GBytes) file = read_mapped(path, NULL);
  if (!file || g_bytes_get_size(file) < SARMAG)
    return objects;
  bool is_thin = memcmp(g_bytes_get_data(file, NULL), THIN_MAGIC, SARMAG) == 0;
  if (is_thin || memcmp(g_bytes_get_data(file, NULL), ARMAG, SARMAG) == 0)
    add_members(objects, path, file, is_thin);
  else
    g_ptr_array_add(objects, g_bytes_ref(file));
  return objects;
}
