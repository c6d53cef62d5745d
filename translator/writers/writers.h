// The ways in which `cuport port` delivers a port. Each fills in the job's handlers and runs it.
#pragma once

#include "edits/delta.h"
#include "files/journal.h"
#include "port/job.h"
#include "writers/outputs.h"

// One source, to a file or, if `output` is NULL, to stdout. Adds to `inputs` the headers that
// it reaches, and returns whether it was written.
bool write_single(Job *job, const char *output, bool force, GPtrArray *inputs, Console *console);

typedef struct {
  Classes classes;
  bool coloured;
} PatchStyle;

// To stdout, a patch that does what write_in_place would.
void write_patch(Job *job, PatchStyle style, Console *console);

// Everything in the plan, to a folder.
void write_tree(Job *job, const char *output, bool force, Console *console);

// Renames in place change which files there are. So before such a run plans, it waits for any
// other, and follows the operands that an unfinished one has moved. `home` holds the lock.
bool in_place_take_turn(char **operands, bool force, OutFolder **home, GError **error);

// `home` is from in_place_take_turn, or NULL.
void write_in_place(Job *job, OutFolder *home, bool force, Console *console);

// For --in-place: the first fails if a renamed file would replace another, and the second gives
// files, folders and links their new names.
bool check_moves(const Plan *plan, GError **error);
bool make_moves(const Plan *plan, OutFolder *folder, const Manifest *journal, Console *console);
