#include "mend/toolchain.h"

#include "base/settings.h"
#include "compiler/compiler.h"

#include <glob.h>

#define VARIABLES "ROCM_PATH HIP_PATH HIP_CLANG_PATH HIPCC_COMPILE_FLAGS_APPEND CPATH CPLUS_INCLUDE_PATH"

static char *version_of(const GPtrArray *command, GError **error) {
  char *words[] = {command->pdata[0], "--version", NULL};
  g_autofree char *version = NULL, *complaint = NULL;
  int status;
  if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &version, &complaint,
                    &status, error))
    return NULL;
  if (status != 0)
    return fail(error, "%s does not run: %s", words[0], g_strstrip(complaint)), NULL;
  return g_steal_pointer(&version);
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

// For a ROCm that has headers and no hipcc that runs.
static GPtrArray *plain_clang(void) {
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

static char *find_compiler(Toolchain *toolchain, GError **error) {
  g_autoptr(GError) first = NULL;
  g_autoptr(GPtrArray) usual = compiler_find(&first);
  char *version = usual ? version_of(usual, &first) : NULL;
  toolchain->command = version ? g_steal_pointer(&usual) : plain_clang();
  if (!toolchain->command)
    return fail(error, "--mend needs ROCm, from $ROCM_PATH or hipcc: %s", first->message), NULL;
  return version ? version : version_of(toolchain->command, error);
}

static char **gpus_of(char *const *given) {
  g_autoptr(GPtrArray) flags = words_new(), gpus = words_new();
  if (!compiler_add_gpus(flags, given))
    words_add(gpus, DEFAULT_GPU, NULL);
  FOR_EACH_POINTER (const char, flag, flags)
    words_add(gpus, strchr(flag, '=') + 1, NULL);
  return words_to_strv(gpus);
}

bool toolchain_find(Toolchain *toolchain, const GPtrArray *command, char *const *gpus,
                    GError **error) {
  if (command)
    words_extend(toolchain->command = words_new(), command);
  g_autofree char *version = command ? version_of(command, error) : find_compiler(toolchain, error);
  if (!version)
    return false;
  GString *identity = g_string_new(version);
  g_auto(GStrv) variables = g_strsplit(VARIABLES, " ", -1);
  for (char **name = variables; *name; name++)
    g_string_append_printf(identity, "\n%s", g_getenv(*name) ? g_getenv(*name) : "");
  toolchain->identity = g_string_free(identity, FALSE);
  toolchain->gpus = gpus_of(gpus);
  return true;
}

void toolchain_clear(Toolchain *toolchain) {
  g_clear_pointer(&toolchain->command, g_ptr_array_unref);
  g_free(toolchain->identity);
  g_strfreev(toolchain->gpus);
}
