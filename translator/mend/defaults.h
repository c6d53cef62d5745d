// What a build file does when its user sets nothing but the switch for CUDA. Only plain variables
// and comparisons are followed, and a conditional that rests on more is left out.
#pragma once

#include "reader/condition.h"

// The value of a variable that has one, which is not known. Any text with a $ is unknown too.
#define UNKNOWN_VALUE "$"

typedef struct {
  GHashTable *values;
  GHashTable *chosen;   // values that the user would give, which override those
  GArray *conditionals; // the open ones
  bool leaves_conditionals;
  GString *always, *by_default; // the statements outside conditionals, and in those that hold
} Defaults;

Defaults defaults_new(bool leaves_conditionals);
void defaults_clear(Defaults *defaults);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Defaults, defaults_clear)

// A variable that the file compares with "cuda" or its like gets that value.
void defaults_choose_back_end(Defaults *defaults, const Source *file);

// Such as USE_CUDA or CPU_ONLY.
bool names_processor(const char *name);

static inline bool defaults_has(const Defaults *defaults, const char *name) {
  return g_hash_table_contains(defaults->values, name);
}

// NULL for a variable that has no value.
const char *defaults_get(const Defaults *defaults, const char *name);
void defaults_set(Defaults *defaults, const char *name, const char *value);

// With each known $(NAME) and ${NAME} replaced. `unset` stands for a variable that was never set,
// and may be NULL.
char *defaults_expand(const Defaults *defaults, const char *text, const char *unset);

// Of values that are expanded.
Truth value_is_on(const char *value);
Truth values_are_equal(const char *a, const char *b);

static inline Truth truth_not(Truth truth) { return YES - truth; }

// A conditional opens, each of its branches starts with its own test, and it closes.
void defaults_open(Defaults *defaults);
void defaults_branch(Defaults *defaults, Truth test);
void defaults_close(Defaults *defaults);

// Whether the build runs the statement that is being read.
Truth defaults_apply(const Defaults *defaults);

// Keeps that statement's text, if the build runs it.
void defaults_keep(Defaults *defaults, const char *statement);

// Each keeps the statements that concern the source. CMake's files come from the outermost in.
void defaults_read_makefile(Defaults *defaults, const Source *makefile, const char *source);
void defaults_read_cmake(Defaults *defaults, const GPtrArray *files, const char *source);
