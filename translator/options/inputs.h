// What a command's options make it read, and leave out.
#pragma once

#include "files/guard.h"
#include "options/options.h"
#include "writers/console.h"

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

// Only a walk through a folder can show that a pattern is of no use. `other` may be NULL.
static inline void options_check_excludes(const Options *options, const Plan *other) {
  for (char **glob = options->excludes; options->plan->has_folder && glob && *glob; glob++)
    if (!g_hash_table_contains(options->plan->used_excludes, *glob) &&
        !(other && g_hash_table_contains(other->used_excludes, *glob)))
      print_warning("the exclude '%s' matches nothing", *glob);
}
