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

bool build_announce(const Build *build, const GPtrArray *command) {
  if (build->line->verbose) {
    g_autofree char *text = command_text(command);
    fprintf(stderr, "#$ %s\n", text);
  }
  return !build->line->dry_run;
}

int build_run(const Build *build, const GPtrArray *command) {
  return build_announce(build, command)
             ? command_run_into(command, (Streams){.scratch = build->scratch})
             : 0;
}

char *build_output(const Build *build, const char *name) {
  return g_build_filename(build->line->folder ? build->line->folder : "", name, NULL);
}

char *build_object(const Build *build, const char *source) {
  g_autofree char *base = g_path_get_basename(source);
  g_autofree char *name = path_with_suffix(base, build->line->suffix ? build->line->suffix : "o");
  return build_output(build, name);
}

char *path_with_suffix(const char *path, const char *suffix) {
  const char *dot = strrchr(path, '.');
  int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path));
  return g_strdup_printf("%.*s.%s", length, path, suffix);
}
