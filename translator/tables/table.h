// All rows, built in and from --map files, by name.
#pragma once

#include "tables/row.h"

typedef struct Table Table;

// What the tables know of one spelling. Each list is linked by Row.next.
typedef struct {
  const char *spelling;
  const Row *name;    // as a name in code
  const Row *field;   // as a member
  const Row *other;   // as any other kind: header, prefix, ...
  const Row *hazard;  // the hazard rows of the names that end in it
  Roles roles;        // from all rows of the names that end in it, even those that --map replaced
  Roles member_roles; // those that it has after `.` or `->`
  bool qualified;     // it begins or ends a qualified name
  bool distinctive;   // seeing it suggests that the file is CUDA
} Entry;

// `map_files` is NULL or NULL-terminated.
Table *table_load(char *const *map_files, GError **error);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

const Entry *table_entry(const Table *table, const char *spelling);

static inline guint spelling_hash_add(guint hash, char next) { return hash * 33 + (guchar)next; }

static inline guint spelling_hash(const char *text, size_t length) {
  guint hash = 0;
  for (size_t i = 0; i < length; i++)
    hash = spelling_hash_add(hash, text[i]);
  return hash;
}

// The same as table_entry, for a scanner that has the length and the hash already.
const Entry *table_find(const Table *table, const char *text, size_t length, guint hash);

// The first row of that kind for the spelling, or NULL.
const Row *table_row(const Table *table, const char *spelling, RowKind kind);

// Every row in the order read, those that a --map file replaced included. A row's index
// stands for it between processes.
const GArray *table_rows(const Table *table);
