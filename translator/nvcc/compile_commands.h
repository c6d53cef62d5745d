// -p: each file's -I, -D and -U, from the compile_commands.json of the project's own build.
#pragma once

#include "files/plan.h"

// `path` is the file, or its folder. Gives each item that has an entry its flags, and adds every
// entry's include folders to the settings, for the headers, which have none.
bool compile_commands_apply(const char *path, Plan *plan, Settings *settings, GError **error);
