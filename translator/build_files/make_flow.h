// Follows a Makefile's variables, to learn which hold nvcc and which hold its flags. Conditionals
// are not evaluated: a variable has every value that the file gives it.
#pragma once

#include "build_files/make_reader.h"
#include "build_files/statement.h"

// Sets of variables' names.
typedef struct {
  GHashTable *assigned;
  GHashTable *relative; // those that hold a relative path
  GHashTable *compilers;
  GHashTable *flags;
  GHashTable *standards;         // those that hold a -std= for C++
  GHashTable *sources, *objects; // those that name such files; archives count as objects
  GHashTable *gpus;   // those that only ever hold one sm_NN, and that a flag of nvcc's takes
  bool sets_language; // a flag of nvcc's in the file overrides the sources' suffixes
} Flow;

void flow_find(Flow *flow, const Porter *porter, const GArray *statements);
void flow_clear(Flow *flow);

// A command's first word less the @, -, + or $(Q) before it.
const char *past_recipe_marks(const char *word);

// The index of the word that starts nvcc in a statement's command, or -1.
int flow_compiler_at(const Flow *flow, const Porter *porter, const Statement *statement,
                     const GArray *words);

// Whether the command, which does not start nvcc, is a list of flags for it.
bool flow_holds_flags(const Flow *flow, const Porter *porter, const Statement *statement,
                      const GArray *words);

bool flow_names_sources(const Flow *flow, const char *word);
bool flow_names_objects(const Flow *flow, const char *word);
