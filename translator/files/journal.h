// What lets `--in-place` with renames go on after a kill. Such a port cannot simply be repeated:
// the tree then has old names beside new ones, and a swap would be undone. So each step is first
// noted, in the manifest's format, and a later plan leaves out those that were taken.
#pragma once

#include "files/manifest.h"
#include "files/plan.h"

#define JOURNAL_NAME ".cuport-journal"

// Where the journal of a port of these operands lies: in the folder that holds them all.
char *journal_home(char *const *operands);

// Replaces each operand that was moved already by its new path.
void journal_follow(const char *home, char **operands);

// `journal` is the manifest at plan->journal. A link's text is its target.
bool journal_rewrite(const Manifest *journal, const Plan *plan, const Item *item, GBytes *text,
                     GError **error);
bool journal_move(const Manifest *journal, const Item *item, const char *target, GError **error);

// Whether this is what the item was rewritten to.
bool journal_has(const Manifest *journal, const Item *item, GBytes *text);

// Whether the item, whatever its kind is now, holds what it was rewritten to.
bool journal_has_rewritten(const Manifest *journal, const Item *item);

// Files that were rewritten are sources no more, and what was moved keeps its name.
void journal_apply(Plan *plan);

// Gives the plan the journal in `home`, which lies above the root if followed operands have come
// to share a folder.
void journal_adopt(Plan *plan, const char *home);
