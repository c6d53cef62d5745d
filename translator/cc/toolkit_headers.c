// A compiler seldom reads these, since includes are ported. Builds look for them, and read the
// release out of them.
#include "base/embedded.h"
#include "cc/nvcc_answers.h"
#include "cc/toolkit.h"
#include "compiler/compiler.h"
#include "files/write.h"
#include "reader/headers.h"

#include <unistd.h>

#define FIRST_LINE "// cuport wrote this to stand in for CUDA's header.\n"

// So that the one -I that the build has also finds what ported code includes.
void toolkit_link_rocm_headers(const Toolkit *toolkit) {
  g_autofree char *headers = g_build_filename(rocm_folder(), "include", NULL);
  g_autoptr(GDir) entries = g_dir_open(headers, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *relative = g_build_filename("include", name, NULL);
    g_autofree char *given = g_build_filename(headers, name, NULL);
    g_autofree char *target = g_canonicalize_filename(given, NULL);
    if (is_rocm_header_folder(name))
      toolkit_link(toolkit, relative, target);
  }
}

// NULL for a header that the toolkit does not get, as CUDA's own lacks some libraries too. A build
// that found cuDNN would turn on code that MIOpen cannot serve.
static char *header_path(const Toolkit *toolkit, const Row *row) {
  if (row->kind != KIND_HEADER || !row_renames(row) || g_str_has_suffix(row->cuda, "/") ||
      *row->cuda == '/' || strstr(row->cuda, "..") || in_list(row->library, "cudnn sdk pytorch"))
    return NULL;
  g_autofree char *top = g_strndup(row->cuda, strcspn(row->cuda, "/"));
  g_autofree char *twin = g_build_filename(rocm_folder(), "include", row->hip, NULL);
  if (is_rocm_header_folder(top) ||
      !(embedded_runtime_part(row->hip) || g_file_test(twin, G_FILE_TEST_EXISTS)))
    return NULL;
  return g_build_filename(toolkit->path, "include", row->cuda, NULL);
}

static char *header_text(const Row *row) {
  g_autofree char *way = path_to_top(row->cuda);
  const char *release = g_str_equal(row->cuda, "cuda.h")
                            ? "#if 0\n#define CUDA_VERSION " CUDA_RELEASE_NUMBER "\n#endif\n"
                        : g_str_equal(row->cuda, "cuda_runtime_api.h")
                            ? "#if 0\n#define CUDART_VERSION " CUDA_RELEASE_NUMBER "\n#endif\n"
                            : "";
  return g_strdup_printf(FIRST_LINE
                         "%s#ifndef __HIP_PLATFORM_AMD__\n#define __HIP_PLATFORM_AMD__\n#endif\n"
                         "#include <%s>\n#include \"%s" STAND_IN_SHIM "\"\n",
                         release, row->hip, way);
}

void toolkit_remove_headers(const Toolkit *toolkit) {
  FOR_EACH (const Row, row, table_rows(toolkit->table)) {
    g_autofree char *path = header_path(toolkit, row), *present = NULL;
    g_autofree char *text = path ? header_text(row) : NULL;
    if (path && g_file_get_contents(path, &present, NULL, NULL) && g_str_equal(present, text))
      unlink(path);
  }
}

void toolkit_put_headers(const Toolkit *toolkit, bool replaces) {
  FOR_EACH (const Row, row, table_rows(toolkit->table)) {
    g_autofree char *path = header_path(toolkit, row);
    if (!path || (!replaces && g_file_test(path, G_FILE_TEST_EXISTS)))
      continue;
    g_autofree char *folder = g_path_get_dirname(path), *text = header_text(row);
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0777);
    if (!write_if_changed(path, content, 0644, &error))
      return console_error(toolkit->console, "%s", error->message);
  }
}
