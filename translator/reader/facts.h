// What rules ask of every header of a unit. A header may have thousands of includers, so each
// answer is worked out once and kept in a bit of the File.
#pragma once

#include "reader/unit.h"

// It may depend on the file and the tables, and on nothing else.
typedef bool (*FileTest)(const File *file);

// The bit that stands for a test.
guint64 fact_bit(void (*test)(void));

static inline bool fact_keep(const File *file, guint64 bit, bool holds) {
  ((File *)file)->asked |= bit;
  ((File *)file)->facts |= holds ? bit : 0;
  return holds;
}

static inline bool fact_holds(const File *file, guint64 bit, FileTest test) {
  return file->asked & bit ? (file->facts & bit) != 0 : fact_keep(file, bit, test(file));
}

// The first of the Files from `*place` on that passes the test, or NULL. Moves `*place` past it.
const File *files_next_where(const GPtrArray *files, guint *place, FileTest test);

static inline bool files_any(const GPtrArray *files, FileTest test) {
  return files_next_where(files, &(guint){0}, test) != NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_FILE_WHERE(file, files, test)                                                     \
  for (guint file##_place = 0; file##_place != G_MAXUINT; file##_place = G_MAXUINT)                \
    for (const File *file; (file = files_next_where(files, &file##_place, test));)
// NOLINTEND(bugprone-macro-parentheses)

// Whether it includes a header that is not the project's.
bool file_includes_outside(const File *file);

bool file_has_declarations(const File *file);
