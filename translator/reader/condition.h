// Evaluates an #if in three-valued logic: a macro that the caller doesn't know makes the result
// unknown, unless the rest decides it.
#pragma once

#include "reader/source.h"

typedef enum { NO, MAYBE, YES } Truth;

typedef struct {
  Truth defined;
  bool known; // whether `value` holds
  gint64 value;
} MacroValue;

typedef MacroValue (*MacroLookup)(const Token *name, void *context);

// An #else is YES.
Truth condition_evaluate(const Directive *directive, MacroLookup lookup, void *context);
