#include "cc/link.h"

#include "cc/link_inputs.h"
#include "cc/tally.h"
#include "compiler/compiler.h"
#include "files/read.h"
#include "files/write.h"

static GBytes *read_last_member(const char *archive, const char *scratch, GError **error) {
  g_autofree char *listing = NULL;
  int status;
  if (!g_spawn_sync(NULL, (char *[]){"ar", "t", (char *)archive, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                    NULL, NULL, &listing, NULL, NULL, error))
    return NULL;
  char *name = strrchr(g_strchomp(listing), '\n');
  name = name ? name + 1 : listing;
  if (!g_spawn_sync(scratch, (char *[]){"ar", "x", (char *)archive, name, NULL}, NULL,
                    G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, error))
    return NULL;
  g_autofree char *path = g_build_filename(scratch, name, NULL);
  return read_file(path, error);
}

// clang gives linked device code only as the last member of an archive. Objects without any get
// an empty one beside them, as from nvcc.
static int link_device_code(const Build *build, const GPtrArray *inputs, const char *output) {
  g_autoptr(GPtrArray) unlinked = words_new();
  FOR_EACH_POINTER (const char, word, inputs) {
    g_autofree char *path = input_holding(inputs, word, MARK_UNLINKED_DEVICE_CODE);
    if (path && !words_hold(unlinked, path))
      words_add(unlinked, path, NULL);
  }
  g_autoptr(GPtrArray) command = build_command(build, unlinked->len > 0);
  if (unlinked->len == 0) {
    words_add(command, "-w", "-c", "-x", "c", "/dev/null", "-o", output, NULL);
    return build_run(build, command);
  }
  g_autofree char *archive = g_build_filename(build->scratch, "linked.a", NULL);
  words_add(command, "--hip-link", "-fgpu-rdc", "--emit-static-lib",
            "-Wno-unused-command-line-argument", "-o", archive, NULL);
  words_extend(command, unlinked);
  int status = build_run(build, command);
  if (status != 0 || build->line->dry_run)
    return status;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) object = read_last_member(archive, build->scratch, &error);
  if (!object || !write_named_output(output, object, 0644, &error))
    return complain("%s", error->message);
  return 0;
}

// The host compiler's flags for compiles reach the link too, where clang refuses those of GCC.
static bool is_for_compiles(const char *word) {
  return g_str_has_prefix(word, "-f") &&
         !g_regex_match_simple("^-f(openmp|sanitize|profile|use-ld|coverage|test-coverage)", word,
                               0, 0);
}

// It links the device code of an archive only if that is named by its path.
static GPtrArray *clang_link(const Build *build, const GPtrArray *inputs, bool links_device) {
  GPtrArray *command = build_command(build, true);
  words_add(command, "--hip-link", "-Wno-unused-command-line-argument",
            links_device ? "-fgpu-rdc" : NULL, NULL);
  link_allow_partial_rocm(command);
  FOR_EACH_POINTER (const char, word, inputs) {
    g_autofree char *archive =
        links_device ? input_holding(inputs, word, MARK_UNLINKED_DEVICE_CODE) : NULL;
    if (!is_for_compiles(word))
      words_add(command, archive ? archive : word, NULL);
  }
  return command;
}

// `device_code` is an object, or NULL.
static GPtrArray *gcc_link(const Build *build, const GPtrArray *inputs, const char *device_code) {
  const char *given = build->line->host_compiler;
  GPtrArray *command = words_new();
  words_add(command, given && !g_file_test(given, G_FILE_TEST_IS_DIR) ? given : "g++", device_code,
            NULL);
  link_allow_partial_rocm(command);
  words_extend(command, inputs);
  g_autofree char *runtime = rocm_library("libamdhip64.so");
  g_autofree char *folder = runtime ? g_path_get_dirname(runtime) : NULL;
  g_autofree char *helpers = compiler_ask(build->compiler, "-print-libgcc-file-name");
  words_add(command, "-lamdhip64", folder ? "-L" : NULL, folder, NULL);
  words_add(command, helpers, NULL);
  return command;
}

// nvcc links device code without being asked, so the objects have to tell. Only GCC can finish
// its link-time optimisation: another link leaves those objects' code out without a word.
static int link_program(const Build *build, const GPtrArray *inputs, const char *output) {
  bool links_device = any_input_holds(inputs, MARK_UNLINKED_DEVICE_CODE) &&
                      !any_input_holds(inputs, MARK_LINKED_DEVICE_CODE);
  bool needs_gcc = any_input_holds(inputs, MARK_GCC_LTO);
  g_autofree char *device_code =
      needs_gcc && links_device ? g_build_filename(build->scratch, "device.o", NULL) : NULL;
  int status = device_code ? link_device_code(build, inputs, device_code) : 0;
  if (status != 0)
    return status;
  g_autoptr(GPtrArray) command =
      needs_gcc ? gcc_link(build, inputs, device_code) : clang_link(build, inputs, links_device);
  if ((needs_gcc || !words_hold(command, "-fopenmp")) && link_needs_libomp(command))
    link_add_libomp(command, build->compiler);
  words_add(command, words_hold(build->line->compile, "-pg") ? "-pg" : NULL, NULL);
  words_add(command, "-o", output, NULL);
  if (any_input_holds(inputs, MARK_HIP))
    tally_add(TALLY_GPU_LINK, output);
  return build_run(build, command);
}

// As nvcc does, it adds to an archive that exists.
static int make_archive(const Build *build, const GPtrArray *inputs, const char *output) {
  g_autoptr(GPtrArray) command = words_new();
  words_add(command, "ar", "crs", output, NULL);
  FOR_EACH_POINTER (const char, word, inputs)
    if (*word != '-' && has_suffix_in(word, "o obj lo"))
      words_add(command, word, NULL);
  return build_run(build, command);
}

int run_program(const Build *build, const char *program) {
  g_autoptr(GPtrArray) command = words_new();
  // nvcc starts it through a shell, so Meson quotes the path.
  g_autofree char *unquoted = *program == '"' ? g_shell_unquote(program, NULL) : NULL;
  g_ptr_array_add(command, g_canonicalize_filename(unquoted ? unquoted : program, NULL));
  words_extend(command, build->line->run_arguments);
  return build_announce(build, command) ? command_run(command) : 0;
}

int link_objects(const Build *build, const GPtrArray *inputs) {
  const NvccLine *line = build->line;
  const char *usual = line->phase == ROLE_DLINK     ? "a_dlink.o"
                      : line->phase == ROLE_ARCHIVE ? "a.a"
                                                    : "a.out";
  g_autofree char *output = line->output ? g_strdup(line->output) : build_output(build, usual);
  if (line->phase == ROLE_DLINK)
    return link_device_code(build, inputs, output);
  if (line->phase == ROLE_ARCHIVE)
    return make_archive(build, inputs, output);
  int status = link_program(build, inputs, output);
  return status == 0 && line->phase == ROLE_RUN ? run_program(build, output) : status;
}
