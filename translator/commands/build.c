// `cuport build`: runs a project's own build with a stand-in toolkit in CUDA's place.
#include "cc/host.h"
#include "cc/tally.h"
#include "cc/toolkit.h"
#include "cc/variables.h"
#include "commands/commands.h"
#include "compiler/compiler.h"

#include <stdio.h>

static const char summary[] =
    "Runs a build command so that an untouched CUDA project builds for AMD. Run every step of the\n"
    "build this way, from the one that configures it. The variables of 'cuport cc' apply.";

static void prepend(const char *variable, const char *value) {
  const char *before = g_getenv(variable);
  g_autofree char *both = g_strconcat(value, before && *before ? ":" : NULL, before, NULL);
  g_setenv(variable, both, TRUE);
}

static void prepend_path(const char *variable, const char *toolkit, const char *below) {
  g_autofree char *path = g_build_filename(toolkit, below, NULL);
  prepend(variable, path);
}

static void set_environment(const char *toolkit) {
  static const char *const roots[] = {
      BUILD_VARIABLE,      TOOLKIT_VARIABLE,       "CUDA_PATH", "CUDA_HOME", "CUDA_DIR",
      "CUDA_INSTALL_PATH", "CUDA_TOOLKIT_ROOT_DIR"};
  // These would lead elsewhere if they stayed, and CMake warns of some if they are new.
  static const char *const rarer_roots[] = {
      "CUDA_ROOT", "CUDAToolkit_ROOT", "CUDA_TOOLKIT_ROOT", "CUDA_BIN_PATH", "CUDAHOME",
      "CUDAPATH",  "CUDADIR"};
  for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
    g_setenv(roots[i], toolkit, TRUE);
  for (size_t i = 0; i < G_N_ELEMENTS(rarer_roots); i++)
    if (g_getenv(rarer_roots[i]))
      g_setenv(rarer_roots[i], toolkit, TRUE);
  g_autofree char *nvcc = g_build_filename(toolkit, TOOLKIT_NVCC, NULL);
  g_setenv("CUDACXX", nvcc, TRUE);
  g_setenv("HIP_PLATFORM", "amd", TRUE);
  prepend_path("PATH", toolkit, "bin");
  prepend_path("LIBRARY_PATH", toolkit, "lib64");
  prepend_path("PKG_CONFIG_PATH", toolkit, "lib64/pkgconfig");
  prepend_path("LD_PRELOAD", toolkit, TOOLKIT_PRELOAD);
  // Or ccache would give these objects to a later build for NVIDIA.
  prepend_path("CCACHE_EXTRAFILES", toolkit, TOOLKIT_STAMP);
  // Or a program with GCC's AddressSanitizer would refuse to start after a preloaded library.
  prepend("ASAN_OPTIONS", "verify_asan_link_order=0");
}

// Those of this machine, if ROCm sees any.
static char *default_gpus(void) {
  g_autoptr(GPtrArray) command = words_new(), gpus = words_new();
  g_ptr_array_add(command, g_build_filename(rocm_folder(), "bin", "rocm_agent_enumerator", NULL));
  g_autofree char *output = command_output(command);
  g_auto(GStrv) lines = g_strsplit(output ? output : "", "\n", -1);
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(*line, "gfx") && !g_str_equal(*line, "gfx000") && !words_hold(gpus, *line))
      words_add(gpus, *line, NULL);
  g_auto(GStrv) list = words_to_strv(gpus);
  return gpus->len ? g_strjoinv(",", list) : g_strdup(DEFAULT_GPU);
}

static void print_summary(const char *tally) {
  guint for_gpu = tally_count(tally, TALLY_GPU), for_host = tally_count(tally, TALLY_HOST);
  if (for_gpu)
    fprintf(stderr, "cuport: compiled %u file%s for %s, and %u for the host alone\n", for_gpu,
            for_gpu == 1 ? "" : "s", g_getenv("CUPORT_ARCH"), for_host);
  else if (for_host && !tally_count(tally, TALLY_GPU_LINK))
    console_warning(
        &(Console){0},
        "the build compiled %u file%s, and none for the GPU. If the project has kernels, turn its "
        "CUDA option on, and configure it afresh through 'cuport build'",
        for_host, for_host == 1 ? "" : "s");
}

static int run_build(const GPtrArray *command) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) compiler = compiler_find(&error);
  if (!compiler)
    return complain("%s", error->message);
  g_autofree char *headers = g_build_filename(rocm_folder(), "include", "hip", NULL);
  if (!g_file_test(headers, G_FILE_TEST_IS_DIR))
    return complain("%s: HIP's headers are not there; set ROCM_PATH to where ROCm is", headers);
  g_autofree char *toolkit = toolkit_in_cache();
  if (!toolkit)
    return EXIT_TROUBLE;
  g_autofree char *scratch = scratch_new(&error);
  if (!scratch)
    return complain("%s", error->message);
  g_autofree char *tally = g_build_filename(scratch, "tally", NULL);
  g_setenv(TALLY_VARIABLE, tally, TRUE);
  set_environment(toolkit);
  int status = command_run_passing_signals(command);
  if (status == 0)
    print_summary(tally);
  scratch_remove(scratch);
  return status;
}

int command_build(char **arguments) {
  if (g_strcmp0(arguments[1], HOST_COMPILER_OPTION) == 0)
    return host_compiler_run(arguments + 2);
  g_autofree char *gpus = NULL;
  const GOptionEntry entries[] = {
      {"arch", 0, 0, G_OPTION_ARG_STRING, &gpus,
       "The GPUs (default: $CUPORT_ARCH, this machine's, or " DEFAULT_GPU ")", "GPU,..."},
      {0}};
  g_set_prgname("cuport build");
  g_autoptr(GOptionContext) context = g_option_context_new("-- COMMAND...");
  g_option_context_set_summary(context, summary);
  g_option_context_add_main_entries(context, entries, NULL);
  g_option_context_set_strict_posix(context, TRUE);
  g_auto(GStrv) words = g_strdupv(arguments);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse_strv(context, &words, &error))
    return complain("%s; see 'cuport build --help'", error->message);
  g_autoptr(GPtrArray) command = words_new();
  words_add_list(command, words + (g_strcmp0(words[1], "--") == 0 ? 2 : 1));
  if (command->len == 0)
    return complain("build needs a command, as in 'cuport build -- make'");
  const char *given = g_getenv("CUPORT_ARCH");
  if (!gpus)
    gpus = given && *given ? g_strdup(given) : default_gpus();
  g_setenv("CUPORT_ARCH", gpus, TRUE);
  g_unsetenv(BUILD_VARIABLE);
  return run_build(command);
}
