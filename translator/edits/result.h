// The outcome of porting one file. Every writer is a view of this, and it travels from a worker
// to the main process.
#pragma once

#include "edits/changes.h"

typedef struct {
  guint row; // an index into table_rows
  guint offset;
} NameUse;

typedef struct {
  char *error;      // why the file was refused or not written, naming it; or NULL
  char *own_port;   // the macro that turns on the tree's own HIP port; or NULL
  GBytes *original; // NULL if it was not read
  GArray *edits, *findings;
  GArray *names;      // of NameUse: the toolkit's names and headers that it uses
  GArray *rows;       // of guint, into table_rows: those that a generated header must serve
  GArray *comments;   // of Range
  GArray *ranges;     // of Range: for a handler that runs in the worker
  GPtrArray *parts;   // the names of the runtime's parts that it includes
  GPtrArray *headers; // the real paths of the own headers that it reaches
  GPtrArray *words;   // of a survey: "word:line"
  guint edit_count;
  int outcome;  // for a writer that runs in the worker
  char *digest; // likewise
  GStringChunk *strings;
} Result;

Result *result_new(void);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

// Takes the edits, findings and parts of finished changes.
void result_take_changes(Result *result, Changes *changes);

// Without `whole`, the original, the edits, the names and the comments are left behind.
GBytes *result_pack(const Result *result, bool whole);
Result *result_unpack(GBytes *packed);
