#include "cc/link.h"

#include "compiler/compiler.h"
#include "files/read.h"
#include "files/write.h"

// Sections that only an object from -fgpu-rdc has, and only one from a device link.
#define UNLINKED_SECTION "__CLANG_OFFLOAD_BUNDLE__hip-"
#define LINKED_SECTION ".hip_gpubin_handle"

static bool holds(const char *path, const char *section) {
  g_autoptr(GBytes) bytes = has_suffix_in(path, "o obj a lo") ? read_mapped(path, NULL) : NULL;
  size_t size = 0;
  const void *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
  return size && memmem(data, size, section, strlen(section));
}

char *link_input(const NvccLine *line, const char *word) {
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
  g_autoptr(GPtrArray) command = build_command(build, true);
  words_add(command, "--hip-link", "-Wno-unused-command-line-argument",
            links_device ? "-fgpu-rdc" : NULL, NULL);
  words_add(command, words_hold(build->line->compile, "-pg") ? "-pg" : NULL, NULL);
  words_extend(command, inputs);
  words_add(command, "-o", output, NULL);
  return build_run(build, command);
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
  g_autoptr(GPtrArray) command = build_command(build, has_any);
  if (!has_any) {
    words_add(command, "-w", "-c", "-x", "c", "/dev/null", "-o", output, NULL);
    return build_run(build, command);
  }
  g_autofree char *archive = g_build_filename(scratch, "linked.a", NULL);
  words_add(command, "--hip-link", "-fgpu-rdc", "--emit-static-lib",
            "-Wno-unused-command-line-argument", "-o", archive, NULL);
  words_extend(command, inputs);
  int status = build_run(build, command);
  if (status != 0 || build->line->dry_run)
    return status;
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) object = read_last_member(archive, scratch, &error);
  if (!object || !write_named_output(output, object, 0644, &error))
    return complain("%s", error->message);
  return 0;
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
  g_ptr_array_add(command, g_canonicalize_filename(program, NULL));
  words_extend(command, build->line->run_arguments);
  return build_run(build, command);
}

int link_inputs(const Build *build, const GPtrArray *inputs, const char *scratch) {
  const NvccLine *line = build->line;
  const char *usual = line->phase == ROLE_DLINK     ? "a_dlink.o"
                      : line->phase == ROLE_ARCHIVE ? "a.a"
                                                    : "a.out";
  g_autofree char *output = line->output ? g_strdup(line->output) : build_output(build, usual);
  if (line->phase == ROLE_DLINK)
    return link_device_code(build, inputs, output, scratch);
  if (line->phase == ROLE_ARCHIVE)
    return make_archive(build, inputs, output);
  int status = link_program(build, inputs, output);
  return status == 0 && line->phase == ROLE_RUN ? run_program(build, output) : status;
}
