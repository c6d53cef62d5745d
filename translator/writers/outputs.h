// What the writers share: gathering what a port's files need, and putting files into a folder.
#pragma once

#include "files/out_folder.h"
#include "writers/console.h"

typedef struct {
  const Table *table;
  GHashTable *rows;  // those that a generated header must serve
  GHashTable *parts; // the names of the runtime's parts, with those that they include
} Needs;

Needs needs_start(const Table *table);
void needs_add(const Needs *needs, const Result *result);
void needs_clear(Needs *needs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Needs, needs_clear)

// Tells of an output that was left alone.
void report_kept(Console *console, const OutFolder *folder, const char *relative, Outcome outcome);
void report_kept_file(Console *console, const char *path, Outcome outcome);

// From the main process. It prints its own errors.
Outcome put_output(OutFolder *folder, Output output, Console *console);

// Whether the file is a part of an earlier release's runtime, and was not edited.
bool is_outdated_part(const char *path);

// Adds the parts that are outdated in the folder, since two releases' parts do not mix.
void add_outdated_parts(GHashTable *parts, const char *folder);

// Writes the parts under cuport/. Returns whether none failed.
bool write_runtime(OutFolder *folder, GHashTable *parts, Console *console);
