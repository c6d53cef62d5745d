// How a row is written in ported code, under the settings. Rules ask here, and never read a
// row's HIP name themselves. The generated headers ask too, so the two cannot disagree.
#pragma once

#include "edits/changes.h"
#include "reader/unit.h"

typedef struct {
  const char *name;  // in the port; NULL when there is none
  const char *hip;   // on AMD: `name`, or what the neutral header makes of it
  const char *needs; // headers, separated by commas; or NULL
  const char *wrap;  // what a field's expression is passed through; or NULL
} Spelling;

// Whether the runtime, and not HIP, supplies the name.
bool is_runtime_name(const char *name);

Spelling spell_row(const Unit *unit, const Row *row);

// The same for HIP, whatever the target.
Spelling spell_for_hip(const Settings *settings, const Row *row);

// Why the row's edit is more than a rename, as an interned sentence; or NULL if it is not.
const char *row_reason(const Settings *settings, const Row *row);

// The code at `token` now holds the row's spelling, so a generated header must define it.
void note_spelt(const Unit *unit, Changes *changes, const Token *token, const Row *row);

// The namespace whose new name alone ports a qualified name, as `cub` does `cub::BlockScan`; or
// else the row itself.
const Row *row_carrier(const Table *table, const Settings *settings, const Row *row);

// Whether the row's name differs between the vendors, and so is a macro of the neutral header.
bool needs_neutral_macro(const Settings *settings, const Row *row);

// Whether the neutral header stands for this header of CUDA's, whose runtime includes it.
bool is_runtime_header(const Row *row);

// The operand of an #include of the neutral header, from this file.
const char *spell_neutral_header(const Unit *unit, Changes *changes);

// The operand of the #include that takes the place of one of a toolkit header.
const char *spell_include(const Unit *unit, Changes *changes, const Row *row, bool angled);
