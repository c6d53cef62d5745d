// Follows a Makefile's variables, to learn which hold compilers, flags, folders and files.
#pragma once

#include "build_files/make_reader.h"
#include "build_files/variables.h"

// What holds for the file as a whole.
typedef struct {
  bool sets_language; // a flag of nvcc's overrides the sources' suffixes
  bool has_openmp;    // nvcc gets -fopenmp
} Flow;

// Fills in the porter's variables.
Flow flow_find(const Porter *porter, const GArray *statements);

// A command's first word less the @, -, + or $(Q) before it.
const char *past_recipe_marks(const char *word);

typedef struct {
  guint index; // of the word that starts it
  guint kinds; // IS_NVCC, IS_HOST_COMPILER, both if a conditional decides, or 0 for none
} Compiler;

Compiler flow_compiler(const Porter *porter, const Statement *statement, const GArray *words);

// The same kinds for one word.
guint compiler_kinds(const Porter *porter, const char *word);

// Whether the command, which does not start nvcc, is a list of flags for it.
bool flow_holds_flags(const Porter *porter, const Statement *statement, const GArray *words);

// The HOLDS_ traits of a word, or of a command's words, with those of the variables in them.
guint word_contents(const Porter *porter, const char *word);
guint flow_contents(const Porter *porter, const GArray *words);

// Whether both nvcc and a host compiler read the variable, so that it must suit both.
bool is_shared_variable(guint traits);
