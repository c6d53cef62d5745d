// What lets `--in-place` with renames go on after a kill. Such a port cannot simply be repeated:
// the tree then has old names beside new ones, and a swap would be undone. So each step is first
// noted, in the manifest's format, and a later plan leaves out those that were taken.
#pragma once

#include "files/manifest.h"
#include "files/plan.h"

#define JOURNAL_NAME ".cuport-journal"

// `journal` is the manifest at plan->journal. A link's text is its target.
bool journal_rewrite(const Manifest *journal, const Plan *plan, const Item *item, GBytes *text,
                     GError **error);
bool journal_move(const Manifest *journal, const char *target, GError **error);

// Whether this is what the item was rewritten to.
bool journal_has(const Manifest *journal, const Item *item, GBytes *text);

// Files that were rewritten are sources no more, and what was moved keeps its name.
void journal_apply(Plan *plan);
