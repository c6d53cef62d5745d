#include "mend/toolchain.h"

#include "base/settings.h"
#include "compiler/compiler.h"
#include "compiler/rocm.h"

#define VARIABLES                                                                                  \
  "ROCM_PATH HIP_PATH HIP_CLANG_PATH HIPCC_COMPILE_FLAGS_APPEND CPATH CPLUS_INCLUDE_PATH"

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

// A ROCm may hold a hipcc that does not run here, and headers that serve all the same.
static char *find_compiler(Toolchain *toolchain, GError **error) {
  g_autoptr(GError) first = NULL;
  g_autoptr(GPtrArray) usual = compiler_find(&first);
  char *version = usual ? version_of(usual, &first) : NULL;
  toolchain->command = version ? g_steal_pointer(&usual) : rocm_plain_clang();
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
