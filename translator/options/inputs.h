// What a command's options make it read.
#pragma once

#include "files/guard.h"
#include "options/options.h"

// Names them to the guard. Call it after options_plan, and before anything is written.
static inline void options_guard_inputs(const Options *options) {
  guard_plan(options->plan, &options->settings);
  guard_input(options->configuration, "the configuration file");
  for (char **path = options->map_files; path && *path; path++)
    guard_input(*path, "a mapping file");
  if (!options->compile_commands)
    return;
  g_autofree char *inside =
      g_build_filename(options->compile_commands, "compile_commands.json", NULL);
  guard_input(options->compile_commands, "the compilation database");
  guard_input(inside, "the compilation database");
}
