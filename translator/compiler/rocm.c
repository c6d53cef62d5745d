#include "compiler/rocm.h"

#include <glob.h>
#include <sys/utsname.h>

static bool has_hip(const char *folder) {
  g_autofree char *header = g_build_filename(folder, "include", "hip", "hip_version.h", NULL);
  return g_file_test(header, G_FILE_TEST_EXISTS);
}

static char *find_rocm(void) {
  const char *given = g_getenv("ROCM_PATH");
  if (given && *given)
    return g_strdup(given);
  g_autoptr(GPtrArray) compiler = words_new();
  words_add_variable(compiler, "HIPCXX", NULL);
  FOR_EACH_POINTER (const char, word, compiler)
    if (g_str_has_prefix(word, "--rocm-path="))
      return g_strdup(strchr(word, '=') + 1);
  // The compiler is in bin/, llvm/bin/ or lib/llvm/bin/.
  g_autofree char *program = g_find_program_in_path(compiler->len ? compiler->pdata[0] : "hipcc");
  g_autofree char *folder = program ? path_real(program) : NULL;
  for (char *slash; folder && (slash = strrchr(folder, '/')) && slash > folder;) {
    *slash = '\0';
    if (has_hip(folder))
      return g_steal_pointer(&folder);
  }
  return g_strdup("/opt/rocm");
}

const char *rocm_folder(void) {
  static char *found;
  return found ? found : (found = find_rocm());
}

bool is_rocm_header_folder(const char *name) {
  return g_str_has_prefix(name, "hip") || g_str_has_prefix(name, "roc") ||
         in_list(name, "thrust rccl miopen hsa");
}

char *rocm_library(const char *name) {
  struct utsname system;
  uname(&system);
  g_autofree char *multiarch = g_strdup_printf("lib/%s-linux-gnu", system.machine);
  const char *folders[] = {"lib", "lib64", multiarch};
  for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *path = g_build_filename(rocm_folder(), folders[i], name, NULL);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
      return g_canonicalize_filename(path, NULL);
  }
  return NULL;
}

char *rocm_library_folder(void) {
  g_autofree char *runtime = rocm_library("libamdhip64.so");
  return runtime ? g_path_get_dirname(runtime) : NULL;
}

// Where distributions keep the device libraries. Their clang is then named after its release.
static char *device_libraries(const char *rocm) {
  g_autofree char *pattern = g_strconcat(rocm, "/lib/llvm-*/lib/clang/*/amdgcn/bitcode", NULL);
  glob_t found = {0};
  char *folder = glob(pattern, 0, NULL, &found) == 0 ? g_strdup(*found.gl_pathv) : NULL;
  globfree(&found);
  return folder;
}

static char *clang_beside(const char *rocm, const char *libraries) {
  g_autofree char *own = g_build_filename(rocm, "llvm", "bin", "clang++", NULL);
  const char *release = libraries ? g_strrstr(libraries, "/llvm-") + strlen("/llvm-") : "";
  g_autofree char *numbered = g_strdup_printf("clang++-%.*s", (int)strcspn(release, "/"), release);
  const char *names[] = {own, numbered, "clang++", "clang++-19"};
  char *found = NULL;
  for (size_t i = 0; !found && i < G_N_ELEMENTS(names); i++)
    found = g_find_program_in_path(names[i]);
  return found;
}

GPtrArray *rocm_plain_clang(void) {
  const char *rocm = rocm_folder();
  g_autofree char *header = g_build_filename(rocm, "include", "hip", "hip_runtime.h", NULL);
  g_autofree char *libraries = device_libraries(rocm), *clang = clang_beside(rocm, libraries);
  if (!clang || g_getenv("HIPCXX") || !g_file_test(header, G_FILE_TEST_EXISTS))
    return NULL;
  GPtrArray *command = words_new();
  words_add(command, clang, NULL);
  g_ptr_array_add(command, g_strconcat("--rocm-path=", rocm, NULL));
  if (!g_str_equal(rocm, "/usr"))
    g_ptr_array_add(command, g_strconcat("-isystem", rocm, "/include", NULL));
  if (libraries)
    g_ptr_array_add(command, g_strconcat("--rocm-device-lib-path=", libraries, NULL));
  return command;
}
