// How a unit is laid out for libclang: in one buffer, a prelude that declares the toolkit's names,
// then the own headers, then the file. Includes and conditionals are blanked out and one branch of
// each conditional is left in, so offsets are kept and no toolkit, flag or third-party header is
// needed. Branches that exclude each other take further passes.
#pragma once

#include "reader/project.h"

// Headers that only supply types are left out past this size, so a large library costs little.
enum { MOST_PASSES = 6, HEADER_TOKENS = 64 << 10 };

// Every prelude starts with it.
#define STANDARD_TYPES                                                                             \
  "typedef unsigned long size_t, uint64_t, uintptr_t; typedef long int64_t, ptrdiff_t;\n"          \
  "typedef unsigned uint32_t, uint; typedef int int32_t; typedef unsigned short uint16_t;\n"       \
  "typedef short int16_t; typedef unsigned char uint8_t; typedef signed char int8_t;\n"            \
  "#define NULL 0\n"

// One file's place in the buffer.
typedef struct {
  const File *file;
  guint base;
  const Branch **chosen; // by chain: the branch left in
  GArray *bodies;        // of Tokens: those of functions that are left out
} View;

// A GArray of View.
GArray *views_new(void);
View *views_add(GArray *views, const File *file);

// Makes room for them after the prelude.
void views_place(GArray *views, GString *buffer);

// Adds to a set the entries of the classes and variables that the views declare at the top.
void views_declared(const GArray *views, GHashTable *entries);

void views_forget_choices(GArray *views);

// Leaves the branch in, and those around it, unless another alternative is already chosen.
bool view_choose(View *view, const Branch *branch);

// In each other chain, the first branch that AMD may take, or else the last.
void view_choose_the_rest(View *view, bool takes_last);

static inline bool view_holds(const View *view, const Branch *branch) {
  return !branch->parent || view->chosen[branch->first->index] == branch;
}

void view_copy(const View *view, GString *buffer);

// A macro that makes one of CUDA's qualifiers vanish.
void prelude_add_keyword(GString *prelude, const Token *keyword);
