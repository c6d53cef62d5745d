// The parts of a CMake file's port. Within a command the passes run from the widest rewrite to the
// narrowest, and each closes what it has replaced.
#pragma once

#include "build_files/cmake_reader.h"
#include "build_files/porter.h"

#define LANGUAGE_COMMANDS "project enable_language check_language"
#define FOR_CUDA_ONLY "(?:LANGUAGE|LANG_AND_ID):CUDA"

static inline Range argument_at(const Command *command, guint index) {
  return g_array_index(command->arguments, Range, index);
}

Range inside_quotes(const Porter *porter, Range range);

// The text of an argument without its quotes, or "" past the last.
char *command_argument(const Porter *porter, const Command *command, guint index);
bool argument_in(const Porter *porter, const Command *command, guint index, const char *words);

// cmake_flow.c
void follow_cmake_flags(Porter *porter, const GArray *commands);

// The variable that the command sets, or NULL.
char *variable_set(const Porter *porter, const Command *command);

// The index of FindCUDA's keyword OPTIONS, or else the number of arguments.
guint options_start(const Porter *porter, const Command *command);

// cmake_flags.c
void add_flag_words(const Porter *porter, Range range, GArray *words);
void port_gpu_lists(Porter *porter, const Command *command);
void port_cmake_flags(Porter *porter, const Command *command);

// Ports the arguments from `first` up to `end` as nvcc's flags.
void port_nvcc_arguments(Porter *porter, const Command *command, guint first, guint end);

// cmake_tools.c: commands that start nvcc, or look for the toolkit's files. Returns whether the
// edits need cuport_use_hip.
bool port_tool_uses(Porter *porter, const Command *command);

// cmake_names.c
bool enables_cuda(const Porter *porter, const Command *command);

// Adds to `packages` those that the new targets come from.
void port_cmake_names(Porter *porter, const Command *command, GPtrArray *packages);
