#include "cc/link.h"

#include "base/file_kinds.h"
#include "cc/archive.h"
#include "cc/link_inputs.h"
#include "cc/tally.h"
#include "compiler/compiler.h"
#include "files/write.h"
#include "writers/console.h"

// An object from -fgpu-rdc refers to a symbol such as __hip_gpubin_handle_9ea8c4d1443c4441, which
// the device link defines.
#define HANDLE_PREFIX "__hip_gpubin_handle_"

static bool is_linked_in(GBytes *object, const GPtrArray *device_links) {
  size_t size;
  const char *data = g_bytes_get_data(object, &size), *at = bytes_find(object, HANDLE_PREFIX);
  g_autofree char *handle = at ? g_strndup(at, MIN(size - (at - data), NAME_MAX)) : NULL;
  FOR_EACH_POINTER (GBytes, link, device_links)
    if (!handle || bytes_find(link, handle))
      return true;
  return false;
}

// clang gives linked device code only as the last member of an archive, and only for objects that
// are in none. With no objects, the output is an empty one, as from nvcc.
static int link_device_code(const Build *build, const GPtrArray *objects, const char *output) {
  g_autoptr(GPtrArray) command = build_command(build, objects->len > 0);
  if (objects->len == 0) {
    words_add(command, "-w", "-c", "-x", "c", "/dev/null", "-o", output, NULL);
    return build_run(build, command);
  }
  g_autofree char *archive = g_build_filename(build->scratch, "linked.a", NULL);
  words_add(command, "--hip-link", "-fgpu-rdc", "--emit-static-lib",
            "-Wno-unused-command-line-argument", "-o", archive, NULL);
  g_autoptr(GError) error = NULL;
  FOR_EACH_POINTER (GBytes, object, objects) {
    char *copy = g_strdup_printf("%s/unlinked-%u.o", build->scratch, command->len);
    g_ptr_array_add(command, copy);
    if (!write_file(copy, object, 0600, &error))
      return complain("%s", error->message);
  }
  int status = build_run(build, command);
  if (status != 0 || build->line->dry_run)
    return status;
  g_autoptr(GPtrArray) members = objects_in(archive);
  if (members->len == 0)
    return complain("the HIP compiler linked no device code for %s", output);
  if (!write_named_output(output, members->pdata[members->len - 1], 0644, &error))
    return complain("%s", error->message);
  return 0;
}

// The host compiler's flags for compiles reach the link too, where clang refuses those of GCC.
static bool is_for_compiles(const char *word) {
  return g_str_has_prefix(word, "-f") &&
         !g_regex_match_simple("^-f(openmp|sanitize|profile|use-ld|coverage|test-coverage)", word,
                               0, 0);
}

// The command line's -l flags are translated already. One of CUDA's may be named by its path too.
static void add_link_word(GPtrArray *command, const char *word) {
  g_autofree char *name = *word == '/' ? library_name(word) : NULL;
  const BuildRow *row = name ? library_row(name) : NULL;
  if (!row)
    words_add(command, word, NULL);
  else if (flag_translate(flag_row("-l", NULL), name, command))
    console_warning(&(Console){0}, "%s is left out. %s", word, row->note);
}

// Only GCC can finish its link-time optimisation: clang's link would leave that code out without a
// word.
static GPtrArray *link_command(const Build *build, const GPtrArray *inputs) {
  bool needs_gcc = any_input_holds(inputs, MARK_GCC_LTO);
  const char *given = build->line->host_compiler;
  GPtrArray *command = needs_gcc ? words_new() : build_command(build, true);
  if (needs_gcc)
    words_add(command, given && !g_file_test(given, G_FILE_TEST_IS_DIR) ? given : "g++", NULL);
  else
    words_add(command, "--hip-link", "-Wno-unused-command-line-argument", NULL);
  link_allow_partial_rocm(command);
  g_autofree char *libraries = rocm_library_folder();
  FOR_EACH_POINTER (const char, word, inputs)
    if (needs_gcc || !is_for_compiles(word))
      add_link_word(command, word);
  words_add(command, libraries ? "-L" : NULL, libraries, NULL);
  g_autofree char *helpers = compiler_helpers(build->compiler);
  words_add(command, needs_gcc ? "-lamdhip64" : NULL, NULL);
  words_add(command, helpers, NULL);
  // NVTX 3 needs no library, and ROCTX does.
  g_autofree char *tracer = rocm_library("libroctx64.so");
  words_add(command, tracer ? "-Wl,--push-state,--as-needed,-lroctx64,--pop-state" : NULL, NULL);
  if ((needs_gcc || !words_hold(command, "-fopenmp")) && link_needs_libomp(command))
    link_add_libomp(command, build->compiler);
  return command;
}

// nvcc links device code without being asked, so the objects have to tell.
static int link_program(const Build *build, const GPtrArray *inputs, const char *output) {
  g_autoptr(GPtrArray) unlinked = objects_holding(inputs, MARK_UNLINKED_DEVICE_CODE);
  g_autoptr(GPtrArray) device_links = objects_holding(inputs, MARK_LINKED_DEVICE_CODE);
  for (guint i = unlinked->len; i-- > 0;)
    if (is_linked_in(unlinked->pdata[i], device_links))
      g_ptr_array_remove_index(unlinked, i);
  g_autofree char *device_code =
      unlinked->len ? g_build_filename(build->scratch, "device.o", NULL) : NULL;
  int status = device_code ? link_device_code(build, unlinked, device_code) : 0;
  if (status != 0)
    return status;
  g_autoptr(GPtrArray) command = link_command(build, inputs);
  words_add(command, words_hold(build->line->compile, "-pg") ? "-pg" : NULL, NULL);
  words_add(command, "-o", output, device_code, NULL);
  link_warn_of_nvidia_code(inputs);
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
  if (line->phase == ROLE_DLINK) {
    g_autoptr(GPtrArray) unlinked = objects_holding(inputs, MARK_UNLINKED_DEVICE_CODE);
    return link_device_code(build, unlinked, output);
  }
  if (line->phase == ROLE_ARCHIVE)
    return make_archive(build, inputs, output);
  int status = link_program(build, inputs, output);
  return status == 0 && line->phase == ROLE_RUN ? run_program(build, output) : status;
}
