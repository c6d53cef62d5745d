#include "cc/steps.h"

#include "base/file_kinds.h"
#include "cc/compile.h"
#include "cc/link.h"

static int compile_and_join(const Build *build) {
  g_autoptr(GPtrArray) inputs = words_new();
  FOR_EACH_POINTER (const char, word, build->line->link) {
    bool is_source = words_hold(build->line->sources, word);
    g_autofree char *name = g_path_get_basename(word);
    char *input = is_source ? g_strdup_printf("%s/%u-%s.o", build->scratch, inputs->len, name)
                            : g_strdup(word);
    g_ptr_array_add(inputs, input);
    int status = is_source ? compile_source(build, word, input) : 0;
    if (status != 0)
      return status;
  }
  return link_objects(build, inputs);
}

static int compile_each(const Build *build) {
  const NvccLine *line = build->line;
  if (line->sources->len == 0)
    return complain("no source to compile");
  if (line->output && line->sources->len > 1)
    return complain("-o names one file, but there are %u sources", line->sources->len);
  FOR_EACH_POINTER (const char, source, line->sources) {
    g_autofree char *object = line->phase == ROLE_TEXT ? NULL : build_object(build, source);
    int status = compile_source(build, source, line->output ? line->output : object);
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
  return compile_and_join(build);
}
