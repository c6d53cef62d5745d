// The subcommands. Each takes the command line from its own name on.
#pragma once

#include "base/common.h"
#include "options/command_list.h"

#define AS_DECLARATION(name, summary) int command_##name(char **arguments);
COMMANDS(AS_DECLARATION)
