#include "files/generated.h"

#include "files/read.h"

bool generated_read(const char *path, const char *first_line, char **text, GError **error) {
  *text = NULL;
  if (!g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
    return true;
  g_autoptr(GBytes) bytes = read_file(path, error);
  if (!bytes)
    return false;
  size_t size;
  const char *data = g_bytes_get_data(bytes, &size);
  if (!is_generated(data, size) || memchr(data, '\0', size))
    return fail(error, "%s: is not cuport's, and is kept; choose another name or folder", path);
  g_autofree char *whole = g_strndup(data, size);
  if (!g_str_has_prefix(whole, first_line))
    return fail(error, "%s: is another kind of header, or from a later cuport, and is kept", path);
  *text = g_steal_pointer(&whole);
  return true;
}
