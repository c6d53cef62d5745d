#include "cc/build.h"

#include "compiler/compiler.h"

#include <stdio.h>

GPtrArray *build_command(const Build *build, bool with_gpus) {
  GPtrArray *command = words_new();
  words_extend(command, build->compiler);
  g_auto(GStrv) gpus = words_to_strv(build->line->gpus);
  if (with_gpus)
    compiler_add_gpus(command, gpus);
  return command;
}

int build_run(const Build *build, const GPtrArray *command) {
  if (build->line->verbose) {
    g_autofree char *text = command_text(command);
    fprintf(stderr, "#$ %s\n", text);
  }
  return build->line->dry_run ? 0 : command_run(command);
}

char *build_output(const Build *build, const char *name) {
  return g_build_filename(build->line->folder ? build->line->folder : "", name, NULL);
}
