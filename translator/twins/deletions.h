// `unify --delete` notes the twins that it will delete in the output folder's journal, and then
// deletes them. Half a pair no longer compares equal, so after a kill only that note can finish it.
#pragma once

#include "files/plan.h"
#include "writers/console.h"

// `twins` are Items, and `merged` the paths of the files that replace them.
void deletions_make(const char *output, const GPtrArray *twins, const GPtrArray *merged,
                    Console *console);

// Deletes what a killed run left among the operands, if it and the merged files are as they were.
// Returns whether there was such a run.
bool deletions_resume(const char *output, char *const *operands, Console *console);
