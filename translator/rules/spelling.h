// How a row is written in ported code, under the settings. Rules ask here, and never read a
// row's HIP name themselves.
#pragma once

#include "reader/unit.h"

typedef struct {
  const char *name;  // NULL when there is none
  const char *needs; // headers, separated by commas; or NULL
  const char *wrap;  // what a field's expression is passed through; or NULL
} Spelling;

// Whether the runtime, and not HIP, supplies the name.
bool is_runtime_name(const char *name);

Spelling spell_row(const Unit *unit, const Row *row);
