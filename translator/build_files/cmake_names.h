// The rewrites within one CMake command: the language, variables, properties, targets and flags.
#pragma once

#include "build_files/cmake_reader.h"
#include "build_files/statement.h"

// The text of an argument without its quotes, or "" past the last.
char *command_argument(const Porter *porter, const Command *command, guint index);

void port_gpu_lists(Porter *porter, const Command *command);
void port_cmake_flags(Porter *porter, const Command *command);

// Adds to `packages` those that the new targets come from.
void port_cmake_names(Porter *porter, const Command *command, GPtrArray *packages);
