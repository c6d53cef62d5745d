#include "cc/link_inputs.h"

#include "base/file_kinds.h"
#include "cc/archive.h"
#include "compiler/compiler.h"
#include "writers/console.h"

// NULL for a flag, and for a shared library.
static char *path_of(const GPtrArray *words, const char *word) {
  if (*word != '-')
    return has_suffix_in(word, "o obj a lo") ? path_real(word) : NULL;
  FOR_EACH_POINTER (const char, flag, words) {
    if (word[1] != 'l' || !g_str_has_prefix(flag, "-L"))
      continue;
    g_autofree char *shared = g_strdup_printf("%s/lib%s.so", flag + 2, word + 2);
    g_autofree char *archive = g_strdup_printf("%s/lib%s.a", flag + 2, word + 2);
    if (g_file_test(shared, G_FILE_TEST_EXISTS))
      return NULL;
    if (g_file_test(archive, G_FILE_TEST_EXISTS))
      return path_real(archive);
  }
  return NULL;
}

GPtrArray *objects_holding(const GPtrArray *words, const char *mark) {
  GPtrArray *holding = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GHashTable) seen = string_set_new();
  FOR_EACH_POINTER (const char, word, words) {
    char *path = path_of(words, word);
    if (!path || !g_hash_table_add(seen, path))
      continue;
    g_autoptr(GPtrArray) objects = objects_in(path);
    FOR_EACH_POINTER (GBytes, object, objects)
      if (bytes_find(object, mark))
        g_ptr_array_add(holding, g_bytes_ref(object));
  }
  return holding;
}

bool any_input_holds(const GPtrArray *words, const char *mark) {
  g_autoptr(GPtrArray) objects = objects_holding(words, mark);
  return objects->len > 0;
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

char *library_name(const char *word) {
  if (g_str_has_prefix(word, "-l") && word[2] != ':')
    return g_strdup(word + 2);
  const char *file = *word == '/'                    ? strrchr(word, '/') + 1
                     : g_str_has_prefix(word, "-l:") ? word + 3
                                                     : "";
  bool is_library =
      g_str_has_prefix(file, "lib") && (g_str_has_suffix(file, ".a") || strstr(file, ".so"));
  return is_library ? g_strndup(file + 3, strcspn(file + 3, ".")) : NULL;
}

void link_warn_of_nvidia_code(const GPtrArray *words) {
  if (any_input_holds(words, MARK_NVIDIA))
    console_warning(&(Console){0}, "an object of this link was compiled for NVIDIA's GPUs. If an "
                                   "earlier build left it, clean and build again");
}
