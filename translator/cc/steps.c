#include "cc/steps.h"

#include "cc/link.h"
#include "compiler/compiler.h"
#include "files/read.h"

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

static char *object_for(const Build *build, const char *source) {
  const NvccLine *line = build->line;
  g_autofree char *base = g_path_get_basename(source);
  g_autofree char *name = with_suffix(base, line->suffix ? line->suffix : "o");
  return build_output(build, name);
}

// clang names a dependency rule and its file after the output, which may be a scratch file.
static void name_dependencies(const Build *build, const char *source, GPtrArray *command) {
  const NvccLine *line = build->line;
  bool for_link =
      line->phase > ROLE_COMPILE && (words_hold(command, "-MD") || words_hold(command, "-MMD"));
  bool for_folder = line->folder && (words_hold(command, "-M") || words_hold(command, "-MM"));
  g_autofree char *target =
      for_link && line->output ? g_strdup(line->output) : object_for(build, source);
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
  g_autoptr(GPtrArray) command = build_command(build, is_hip);
  words_extend(command, line->general);
  words_extend(command, line->compile);
  if (is_hip && needs_device_optimisation(command))
    words_add(command, "-Xarch_device", "-O3", NULL);
  if (standard)
    g_ptr_array_add(command, g_strconcat("-std=", standard, NULL));
  if (line->phase != ROLE_TEXT && !words_hold(command, "-c"))
    words_add(command, "-c", NULL);
  name_dependencies(build, source, command);
  words_extend(command, build->overlay_flags);
  compiler_add_language(command, language, build->runtime_folder);
  words_add(command, source, output ? "-o" : NULL, output, NULL);
  return build_run(build, command);
}

static int compile_and_join(const Build *build, const char *scratch) {
  g_autoptr(GPtrArray) inputs = words_new();
  FOR_EACH_POINTER (const char, word, build->line->link) {
    bool is_source = words_hold(build->line->sources, word);
    g_autofree char *name = g_path_get_basename(word);
    char *input = is_source ? g_strdup_printf("%s/%u-%s.o", scratch, inputs->len, name)
                            : link_input(build->line, word);
    g_ptr_array_add(inputs, input);
    int status = is_source ? compile(build, word, input) : 0;
    if (status != 0)
      return status;
  }
  return link_inputs(build, inputs, scratch);
}

static int compile_each(const Build *build) {
  const NvccLine *line = build->line;
  if (line->sources->len == 0)
    return complain("no source to compile");
  if (line->output && line->sources->len > 1)
    return complain("-o names one file, but there are %u sources", line->sources->len);
  FOR_EACH_POINTER (const char, source, line->sources) {
    g_autofree char *object = line->phase == ROLE_TEXT ? NULL : object_for(build, source);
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
    return run_program(build, line->link->pdata[0]);
  g_autoptr(GError) error = NULL;
  g_autofree char *scratch = scratch_new(&error);
  if (!scratch)
    return complain("%s", error->message);
  int status = compile_and_join(build, scratch);
  scratch_remove(scratch);
  return status;
}
