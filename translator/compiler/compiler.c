#include "compiler/compiler.h"

#include "base/dialect_flags.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_NOT_RUN = 127, STATUS_SIGNAL = 128 };

const char *rocm_folder(void) {
  const char *given = g_getenv("ROCM_PATH");
  return given && *given ? given : "/opt/rocm";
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

// Not through GLib, which would close the descriptors of make's job server.
int command_run(const GPtrArray *command) {
  g_auto(GStrv) words = words_to_strv(command);
  g_assert(words[0]);
  pid_t child;
  int status = posix_spawnp(&child, words[0], NULL, NULL, words, environ);
  if (status != 0)
    return complain("%s: cannot run: %s", words[0], g_strerror(status)), STATUS_NOT_RUN;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return WIFSIGNALED(status) ? STATUS_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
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

char *scratch_new(GError **error) { return g_dir_make_tmp("cuport-XXXXXX", error); }

void scratch_remove(const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    unlink(path);
  }
  rmdir(folder);
}
