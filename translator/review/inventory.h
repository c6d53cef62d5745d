// A scan's side of a report: CUDA's names by library, name and file, and what becomes of each use.
#pragma once

#include "edits/result.h"
#include "review/report.h"

typedef struct {
  Report *report;
  const Table *table;
  json_t *libraries, *names; // objects by name, until inventory_finish
  json_t *reasons;           // each one's index in the report's list, by class and text
  json_t *needed;            // its keys are the ROCm libraries that the port needs
} Inventory;

Inventory inventory_start(Report *report, const Table *table);

// A file with nothing of CUDA's is only counted.
void inventory_add(Inventory *inventory, const char *path, const Result *result);

// Moves the libraries and the names into the report, the worst first.
void inventory_finish(Inventory *inventory);
