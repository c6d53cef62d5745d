#include "builds/steps.h"

#include "builds/compiler.h"
#include "files/read.h"
#include "files/write.h"

#include <stdio.h>

// Sections that only an object from -fgpu-rdc has, and only one from a device link.
#define UNLINKED_SECTION "__CLANG_OFFLOAD_BUNDLE__hip-"
#define LINKED_SECTION ".hip_gpubin_handle"

static int run(const NvccLine *line, const GPtrArray *command) {
  if (line->verbose) {
    g_autofree char *text = command_text(command);
    fprintf(stderr, "#$ %s\n", text);
  }
  return line->dry_run ? 0 : command_run(command);
}

static GPtrArray *start_command(const Build *build, bool with_gpus) {
  GPtrArray *command = words_new();
  words_extend(command, build->compiler);
  g_auto(GStrv) gpus = words_to_strv(build->line->gpus);
  if (with_gpus)
    compiler_add_gpus(command, gpus);
  return command;
}

// nvcc's -O is the host's: device code is optimised unless -G is given.
static bool needs_device_optimisation(const GPtrArray *command) {
  bool optimises = false;
  const char *before = "";
  FOR_EACH_POINTER (const char, word, command) {
    if (g_str_has_prefix(word, "-O") && !g_str_equal(before, "-Xarch_host"))
      optimises = g_str_equal(word, "-O3") || g_str_equal(before, "-Xarch_device");
    before = word;
  }
  return !optimises;
}

static char *with_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
  return g_strdup_printf("%.*s.%s", length, path, suffix);
}

// For an output that -o does not name.
static char *in_output_folder(const NvccLine *line, const char *name) {
  return g_build_filename(line->folder ? line->folder : "", name, NULL);
}

static char *object_for(const NvccLine *line, const char *source) {
  g_autofree char *base = g_path_get_basename(source);
  g_autofree char *name = with_suffix(base, line->suffix ? line->suffix : "o");
  return in_output_folder(line, name);
}

// clang names a dependency rule and its file after the output, which may be a scratch file.
static void name_dependencies(const NvccLine *line, const char *source, GPtrArray *command) {
  bool for_link =
      line->phase > ROLE_COMPILE && (words_hold(command, "-MD") || words_hold(command, "-MMD"));
  bool for_folder = line->folder && (words_hold(command, "-M") || words_hold(command, "-MM"));
  g_autofree char *target =
      for_link && line->output ? g_strdup(line->output) : object_for(line, source);
  g_autofree char *file = with_suffix(target, "d");
  if ((for_link || for_folder) && !words_hold(command, "-MT"))
    words_add(command, "-MQ", target, NULL);
  if (for_link && !words_hold(command, "-MF"))
    words_add(command, "-MF", file, NULL);
}

static int compile(const Build *build, const char *source, const char *output) {
  const NvccLine *line = build->line;
  const char *language = nvcc_line_language(line, source);
  bool is_hip = g_str_equal(language, "hip");
  const char *standard = in_list(language, "hip c++") ? line->standard : line->c_standard;
  g_autoptr(GPtrArray) command = start_command(build, is_hip);
  words_extend(command, line->general);
  words_extend(command, line->compile);
  if (is_hip && needs_device_optimisation(command))
    words_add(command, "-Xarch_device", "-O3", NULL);
  if (standard)
    g_ptr_array_add(command, g_strconcat("-std=", standard, NULL));
  if (line->phase != ROLE_TEXT && !words_hold(command, "-c"))
    words_add(command, "-c", NULL);
  name_dependencies(line, source, command);
  words_extend(command, build->overlay_flags);
  compiler_add_language(command, language, build->runtime_folder);
  words_add(command, source, output ? "-o" : NULL, output, NULL);
  return run(line, command);
}

static bool holds(const char *path, const char *section) {
  g_autoptr(GBytes) bytes = has_suffix_in(path, "o obj a lo") ? read_mapped(path, NULL) : NULL;
  size_t size = 0;
  const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  return size && memmem(data, size, section, strlen(section));
}

// clang links the device code of an archive only if it is named by its path.
static char *input_for(const NvccLine *line, const char *word) {
  FOR_EACH_POINTER (const char, flag, line->link) {
    if (!g_str_has_prefix(word, "-l") || !g_str_has_prefix(flag, "-L"))
      continue;
    g_autofree char *path = g_strdup_printf("%s/lib%s.a", flag + 2, word + 2);
    if (holds(path, UNLINKED_SECTION))
      return g_steal_pointer(&path);
  }
  return g_strdup(word);
}

static bool any_holds(const GPtrArray *inputs, const char *section) {
  FOR_EACH_POINTER (const char, word, inputs)
    if (holds(word, section))
      return true;
  return false;
}

// nvcc links device code without being asked, so the objects have to tell.
static int link_program(const Build *build, const GPtrArray *inputs, const char *output) {
  bool links_device = any_holds(inputs, UNLINKED_SECTION) && !any_holds(inputs, LINKED_SECTION);
  g_autoptr(GPtrArray) command = start_command(build, true);
  words_add(command, "--hip-link", "-Wno-unused-command-line-argument",
            links_device ? "-fgpu-rdc" : NULL, NULL);
  words_add(command, words_hold(build->line->compile, "-pg") ? "-pg" : NULL, NULL);
  words_extend(command, inputs);
  words_add(command, "-o", output, NULL);
  return run(build->line, command);
}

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
static int link_device_code(const Build *build, const GPtrArray *inputs, const char *output,
                            const char *scratch) {
  bool has_any = any_holds(inputs, UNLINKED_SECTION);
  g_autoptr(GPtrArray) command = start_command(build, has_any);
  if (!has_any) {
    words_add(command, "-w", "-c", "-x", "c", "/dev/null", "-o", output, NULL);
    return run(build->line, command);
  }
  g_autofree char *archive = g_build_filename(scratch, "linked.a", NULL);
  words_add(command, "--hip-link", "-fgpu-rdc", "--emit-static-lib",
            "-Wno-unused-command-line-argument", "-o", archive, NULL);
  words_extend(command, inputs);
  int status = run(build->line, command);
  if (status != 0 || build->line->dry_run)
    return status;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) object = read_last_member(archive, scratch, &error);
  if (!object || !write_named_output(output, object, 0644, &error))
    return complain("%s", error->message);
  return 0;
}

// As nvcc does, it adds to an archive that exists.
static int make_archive(const NvccLine *line, const GPtrArray *inputs, const char *output) {
  g_autoptr(GPtrArray) command = words_new();
  words_add(command, "ar", "crs", output, NULL);
  FOR_EACH_POINTER (const char, word, inputs)
    if (*word != '-' && has_suffix_in(word, "o obj lo"))
      words_add(command, word, NULL);
  return run(line, command);
}

static int run_program(const NvccLine *line, const char *program) {
  g_autoptr(GPtrArray) command = words_new();
  g_ptr_array_add(command, g_canonicalize_filename(program, NULL));
  words_extend(command, line->run_arguments);
  return run(line, command);
}

static int join(const Build *build, const GPtrArray *inputs, const char *scratch) {
  const NvccLine *line = build->line;
  const char *usual = line->phase == ROLE_DLINK     ? "a_dlink.o"
                      : line->phase == ROLE_ARCHIVE ? "a.a"
                                                    : "a.out";
  g_autofree char *output = line->output ? g_strdup(line->output) : in_output_folder(line, usual);
  if (line->phase == ROLE_DLINK)
    return link_device_code(build, inputs, output, scratch);
  if (line->phase == ROLE_ARCHIVE)
    return make_archive(line, inputs, output);
  int status = link_program(build, inputs, output);
  return status == 0 && line->phase == ROLE_RUN ? run_program(line, output) : status;
}

static int compile_and_join(const Build *build, const char *scratch) {
  g_autoptr(GPtrArray) inputs = words_new();
  FOR_EACH_POINTER (const char, word, build->line->link) {
    bool is_source = words_hold(build->line->sources, word);
    g_autofree char *name = g_path_get_basename(word);
    char *input = is_source ? g_strdup_printf("%s/%u-%s.o", scratch, inputs->len, name)
                            : input_for(build->line, word);
    g_ptr_array_add(inputs, input);
    int status = is_source ? compile(build, word, input) : 0;
    if (status != 0)
      return status;
  }
  return join(build, inputs, scratch);
}

static int compile_each(const Build *build) {
  const NvccLine *line = build->line;
  if (line->sources->len == 0)
    return complain("no source to compile");
  if (line->output && line->sources->len > 1)
    return complain("-o names one file, but there are %u sources", line->sources->len);
  FOR_EACH_POINTER (const char, source, line->sources) {
    g_autofree char *object = line->phase == ROLE_TEXT ? NULL : object_for(line, source);
    int status = compile(build, source, line->output ? line->output : object);
    if (status != 0)
      return status;
  }
  return 0;
}

static bool is_one_program(const NvccLine *line) {
  return line->link->len == 1 && line->sources->len == 0 &&
         !has_suffix_in(line->link->pdata[0], "o obj a lib lo so");
}

int steps_run(const Build *build) {
  const NvccLine *line = build->line;
  if (line->phase <= ROLE_COMPILE)
    return compile_each(build);
  if (line->phase == ROLE_RUN && is_one_program(line))
    return run_program(line, line->link->pdata[0]);
  g_autoptr(GError) error = NULL;
  g_autofree char *scratch = scratch_new(&error);
  if (!scratch)
    return complain("%s", error->message);
  int status = compile_and_join(build, scratch);
  scratch_remove(scratch);
  return status;
}
