#include "fuzz/targets.h"

#include "edits/line_directives.h"
#include "port/port.h"

#include <stdio.h>

typedef void (*Target)(GBytes *input);

#define TARGET_ENTRY(name) {#name, fuzz_##name},

static Target target_named(const char *name) {
  static const struct {
    const char *name;
    Target run;
  } targets[] = {FUZZ_TARGETS(TARGET_ENTRY)};
  for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
    if (g_strcmp0(name, targets[i].name) == 0)
      return targets[i].run;
  exit(complain("$CUPORT_FUZZ names no target"));
}

// The copy ends in a NUL, as a file that was read does.
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  g_autoptr(GBytes) input = g_string_free_to_bytes(g_string_new_len(data, (gssize)size));
  target_named(g_getenv("CUPORT_FUZZ"))(input);
  return 0;
}

// g_file_set_contents either renames, which is slow, or in some releases does not truncate.
void input_save(GBytes *input, const char *name) {
  size_t size;
  const char *data = g_bytes_get_data(input, &size);
  FILE *file = fopen(name, "w");
  g_assert(file);
  size_t written = fwrite(data, 1, size, file);
  int status = fclose(file);
  g_assert(written == size && status == 0);
}

char *input_text(GBytes *input) {
  size_t size;
  const char *data = g_bytes_get_data(input, &size);
  return g_strndup(size ? data : "", size);
}

const Options *input_options(GBytes *input) {
  static const char *const choices[] = {"", " --target neutral",
                                        " --launch macro --warp native --arch gfx1100,gfx906",
                                        " --rename Cuda=Hip --ext cu=hip -DUSE_CUDA"};
  static Options parsed[G_N_ELEMENTS(choices)];
  size_t choice = g_bytes_get_size(input) % G_N_ELEMENTS(choices);
  if (!parsed[choice].table) {
    g_autofree char *line = g_strconcat("port --no-config input", choices[choice], NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_assert(options_parse(&parsed[choice], words, (Usage){.reads_sources = true}));
  }
  return &parsed[choice];
}

void check_result(const Result *result) {
  if (result->error && strstr(result->error, "fault in cuport"))
    g_assert_cmpstr(result->error, ==, NULL);
  if (result->error)
    return;
  guint size = g_bytes_get_size(result->original), end = 0;
  FOR_EACH (const Edit, each, result->edits) {
    g_assert(end <= each->range.begin && each->range.begin <= each->range.end);
    end = each->range.end;
  }
  g_assert(end <= size);
  FOR_EACH (const Finding, finding, result->findings)
    g_assert(finding->range.begin <= finding->range.end && finding->range.end <= size &&
             finding->line > 0 && *finding->message);
}

void check_port(const Table *table, const Settings *settings, GBytes *text) {
  g_autoptr(Project) project = project_new(table, settings, NULL);
  g_autofree char *path = g_canonicalize_filename("input.cu", NULL);
  File *file = project_open(project, path, text);
  g_autoptr(Result) result = port_file(project, file, "");
  check_result(result);
  if (result->error)
    return;
  line_directives_add(result, file->source, NULL);
  check_result(result);
}
