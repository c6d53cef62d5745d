// The one guard in front of every write: a run never overwrites a file that it reads. A command
// names its inputs here before it writes, and write.h asks at each write.
#pragma once

#include "files/plan.h"

// A file that is read but not ported, such as a mapping file. `path` may be NULL.
// `role` ends the sentence "PATH: is ...", and must be a literal.
void guard_input(const char *path, const char *role);

// The plan's sources and build files.
void guard_plan(const Plan *plan, const Settings *settings);

// Fails if the path is an input.
bool guard_allows(const char *path, GError **error);

// The same for an output that the user named, which is written through a link. It may not be
// a header that the sources include either, nor one of cuport's records.
bool guard_allows_named(const char *path, GError **error);

// The same for a report or the like, which can only replace code by mistake.
bool guard_allows_data(const char *path, GError **error);

// The path with its folders' links resolved: what a rename or an unlink acts on.
char *path_entry(const char *path);
