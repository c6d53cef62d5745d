#include "compiler/compiler.h"

#include "base/dialect_flags.h"
#include "config.h"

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

char *compiler_ask(const GPtrArray *compiler, const char *question) {
  g_autoptr(GPtrArray) command = words_new();
  words_extend(command, compiler);
  words_add(command, "--rtlib=compiler-rt", question, NULL);
  g_autofree char *answer = command_output(command);
  // hipcc may print lines of its own first.
  const char *last = answer ? strrchr(g_strchomp(answer), '\n') : NULL;
  const char *path = last ? last + 1 : answer;
  return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup(path) : NULL;
}

GPtrArray *compiler_find(GError **error) {
  g_autoptr(GPtrArray) command = words_new();
  if (!words_add_variable(command, "HIPCXX", error))
    return NULL;
  bool is_given = command->len > 0;
  g_autofree char *found = g_find_program_in_path(is_given ? command->pdata[0] : "hipcc");
  if (!found && !is_given) {
    g_autofree char *in_rocm = g_build_filename(rocm_folder(), "bin", "hipcc", NULL);
    found = g_find_program_in_path(in_rocm);
  }
  if (!found) {
    fail(error,
         "no HIP compiler: %s%s was not found. Install ROCm 6.4 or later (on Debian, Ubuntu and "
         "Fedora, the package hipcc), or set HIPCXX to a clang++ that knows where ROCm is. "
         "Compiling needs no GPU",
         is_given ? "$HIPCXX, " : "", is_given ? (char *)command->pdata[0] : "hipcc");
    return NULL;
  }
  if (!is_given)
    words_add(command, found, NULL);
  return g_steal_pointer(&command);
}

bool compiler_add_gpus(GPtrArray *command, char *const *gpus) {
  const char *variable = g_getenv("CUPORT_ARCH");
  g_auto(GStrv) listed = g_strsplit_set(variable ? variable : "", ",; ", -1);
  guint before = command->len;
  for (gpus = gpus && *gpus ? gpus : listed; *gpus; gpus++)
    if (**gpus)
      g_ptr_array_add(command, g_strconcat("--offload-arch=", *gpus, NULL));
  return command->len > before;
}

void compiler_add_language(GPtrArray *command, const char *language, const char *runtime_folder) {
  g_ptr_array_add(command, g_strconcat("-I", runtime_folder, NULL));
  g_auto(GStrv) dialect = g_strsplit(DIALECT_FLAGS " " LENIENCY_FLAGS, " ", -1);
  words_add_list(command, dialect);
  words_add(command, "-D__HIP_PLATFORM_AMD__", "-Wno-unused-command-line-argument", NULL);
  // clang looks for ROCm's headers by itself only when it compiles HIP.
  g_autofree char *headers = g_build_filename(rocm_folder(), "include", NULL);
  if (!g_str_equal(language, "hip") && !g_str_equal(headers, "/usr/include") &&
      g_file_test(headers, G_FILE_TEST_IS_DIR))
    words_add(command, "-isystem", headers, NULL);
  words_add(command, "-x", language, NULL);
}

char *command_text(const GPtrArray *command) {
  GString *text = g_string_new("");
  FOR_EACH_POINTER (const char, word, command) {
    g_autofree char *quoted = g_shell_quote(word);
    bool plain = *word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-+=/.,:")];
    g_string_append_printf(text, "%s%s", text->len ? " " : "", plain ? word : quoted);
  }
  return g_string_free(text, FALSE);
}

// Found from the program's own place, so that an installed prefix can be moved. A program in
// its build folder uses the source tree's.
char *runtime_include_folder(void) {
  g_autofree char *program = path_real("/proc/self/exe");
  g_autofree char *folder = g_path_get_dirname(program);
  if (g_str_equal(folder, BUILD_FOLDER))
    return g_strdup(SOURCE_FOLDER "/runtime");
  g_autofree char *way = path_relative(INSTALLED_BIN_FOLDER, INSTALLED_INCLUDE_FOLDER);
  return g_canonicalize_filename(way, folder);
}
