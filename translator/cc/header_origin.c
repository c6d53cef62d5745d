#include "cc/header_origin.h"

#include "base/embedded.h"
#include "compiler/compiler.h"
#include "files/read.h"
#include "reader/headers.h"

#define INCLUDE "/include/"

static bool holds_file(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

// By what lies beside it, since a compiler may know of a ROCm that we don't.
static bool is_rocms(const char *path) {
  for (const char *at = path; (at = strstr(at, INCLUDE)); at++) {
    const char *below = at + strlen(INCLUDE);
    g_autofree char *folder = g_strndup(path, below - path);
    g_autofree char *name = g_strndup(below, strcspn(below, "/"));
    if (is_rocm_header_folder(name) && holds_file(folder, "hip/hip_version.h"))
      return true;
  }
  return false;
}

static bool is_cuports(const char *path) {
  const char *part = g_strrstr(path, "/cuport/");
  return part && embedded_runtime_part(part + 1);
}

HeaderOrigin header_origin(const char *path) {
  if (strstr(path, "/include/c++/") || strstr(path, "/lib/clang/") || strstr(path, "/lib/gcc/") ||
      is_cuports(path) || is_rocms(path))
    return ORIGIN_TOOLCHAIN;
  bool is_installed = strstr(path, "/usr/include/") ||
                      g_str_has_prefix(path, "/usr/local/include/") ||
                      g_str_has_prefix(path, "/usr/lib/");
  return is_installed ? ORIGIN_SYSTEM : ORIGIN_PROJECT;
}

bool is_nvidia_header(const Table *table, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  return table_row(table, strrchr(path, '/') + 1, KIND_HEADER) && is_toolkit_folder(folder) &&
         !holds_file(folder, STAND_IN_SHIM) && !is_cuports(path);
}

bool system_header_needs_port(const char *path, bool counts_qualifiers) {
  g_autoptr(GBytes) bytes = read_file(path, NULL);
  if (!bytes)
    return false;
  bool is_for_cuda =
      bytes_find(bytes, "__global__") || bytes_find(bytes, "cuda_runtime") ||
      bytes_find(bytes, "<cuda.h>") ||
      (bytes_find(bytes, "__device__") && (counts_qualifiers || !bytes_find(bytes, "__CUDACC__")));
  return is_for_cuda && !bytes_find(bytes, "__HIP");
}
