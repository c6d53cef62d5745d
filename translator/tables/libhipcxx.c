#include "tables/libhipcxx.h"

static bool has_header(const char *rocm, const char *name) {
  g_autofree char *path = g_build_filename(rocm, "include", name, NULL);
  return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool is_left_to_libhipcxx(const Row *row) {
  const char *key = ROW_GET(row, ONCE);
  return !row->hip && key && g_str_equal(key, "libhipcxx");
}

// A name needs no test of its own: the #include that brings it has one.
char *libhipcxx_table(const GArray *built_in_rows) {
  const char *rocm = g_getenv("ROCM_PATH") ? g_getenv("ROCM_PATH") : "/opt/rocm";
  if (!has_header(rocm, "hip/std/version"))
    return NULL;
  GString *text = g_string_new("@library libcudacxx\n");
  FOR_EACH (const Row, row, built_in_rows)
    if (is_left_to_libhipcxx(row) && (row->kind != KIND_HEADER || has_header(rocm, row->cuda))) {
      Row kept = *row;
      kept.hip = row->cuda;
      g_autofree char *line = row_format(&kept);
      g_string_append_printf(text, "%s\n", line);
    }
  return g_string_free(text, FALSE);
}
