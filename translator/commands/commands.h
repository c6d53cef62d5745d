// The subcommands. Each takes the command line from its own name on.
#pragma once

#include "base/common.h"

int command_port(char **arguments);
int command_shim(char **arguments);
int command_scan(char **arguments);
int command_check(char **arguments);
int command_cc(char **arguments);
int command_hipify(char **arguments);
int command_compare(char **arguments);
int command_unify(char **arguments);
int command_explain(char **arguments);
int command_cflags(char **arguments);

bool is_command(const char *name);

// The folder that holds cuport/, for a compiler's -I.
char *runtime_include_folder(void);
