#include "cc/link_inputs.h"

#include "compiler/compiler.h"
#include "files/read.h"
#include "writers/console.h"

static bool holds(const char *path, const char *mark) {
  g_autoptr(GBytes) bytes = has_suffix_in(path, "o obj a lo") ? read_mapped(path, NULL) : NULL;
  size_t size = 0;
  const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  return size && memmem(data, size, mark, strlen(mark));
}

char *input_holding(const GPtrArray *words, const char *word, const char *mark) {
  if (!g_str_has_prefix(word, "-l"))
    return holds(word, mark) ? g_strdup(word) : NULL;
  FOR_EACH_POINTER (const char, flag, words) {
    g_autofree char *path =
        g_str_has_prefix(flag, "-L") ? g_strdup_printf("%s/lib%s.a", flag + 2, word + 2) : NULL;
    if (path && holds(path, mark))
      return g_steal_pointer(&path);
  }
  return NULL;
}

bool any_input_holds(const GPtrArray *words, const char *mark) {
  FOR_EACH_POINTER (const char, word, words) {
    g_autofree char *path = input_holding(words, word, mark);
    if (path)
      return true;
  }
  return false;
}

static bool names_libgomp(const char *word) {
  return in_list(word, "-fopenmp -lgomp") || strstr(word, "/libgomp.");
}

bool link_needs_libomp(const GPtrArray *words) {
  FOR_EACH_POINTER (const char, word, words)
    if (names_libgomp(word))
      return any_input_holds(words, MARK_CLANG_OPENMP);
  return false;
}

// Its folder is LLVM's lib/, two above the resource folder.
void link_add_libomp(GPtrArray *words, const GPtrArray *compiler) {
  g_autofree char *resources = compiler_ask(compiler, "-print-resource-dir");
  g_autofree char *folder = resources ? g_canonicalize_filename("../..", resources) : NULL;
  g_autofree char *library = folder ? g_build_filename(folder, "libomp.so", NULL) : NULL;
  if (!library || !g_file_test(library, G_FILE_TEST_EXISTS))
    return console_warning(
        &(Console){0},
        "OpenMP in CUDA files needs clang's libomp, which was not found; install it");
  guint at = 0;
  while (at < words->len && !names_libgomp(words->pdata[at]))
    at++;
  // Objects may still follow, so the linker must keep it though nothing needs it yet.
  const char *added[] = {"-Wl,--push-state,--no-as-needed",
                         library,
                         "-Wl,--pop-state",
                         "-Xlinker",
                         "-rpath",
                         "-Xlinker",
                         folder};
  for (guint i = 0; i < G_N_ELEMENTS(added); i++)
    g_ptr_array_insert(words, (int)(at + i), g_strdup(added[i]));
}

void link_allow_partial_rocm(GPtrArray *words) {
  g_autofree char *driver = rocm_library("libhsa-runtime64.so.1");
  words_add(words, driver ? NULL : "-Wl,--allow-shlib-undefined", NULL);
}
