#include "compiler/compiler.h"

#include "base/dialect_flags.h"
#include "config.h"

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

char *compiler_helpers(const GPtrArray *compiler) {
  return compiler_ask(compiler, "-print-libgcc-file-name");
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
  GPtrArray *clang = found ? NULL : rocm_plain_clang();
  if (clang)
    return clang;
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

void compiler_disable_prevented_warnings(Settings *settings) {
  g_autoptr(GPtrArray) rules = words_new();
  words_add_list(rules, settings->disabled_rules);
  words_add(rules, "unset-value", "missing-return", NULL);
  g_strfreev(settings->disabled_rules);
  settings->disabled_rules = words_to_strv(rules);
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
