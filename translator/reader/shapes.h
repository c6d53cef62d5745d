// The type of the object that a pair of braces initialises.
#pragma once

#include "reader/lookup.h"

typedef struct {
  const Token *type;   // NULL if unknown
  const Token *extent; // the `[` of its first dimension, if it is an array
  bool is_pointer;
} Shape;

static inline bool is_array(Shape shape) { return shape.extent && token_is(shape.extent, "["); }

static inline Shape shape_of(const Definition *variable) {
  return (Shape){variable->type, variable->name + 1, variable->is_pointer};
}

// For the braces of a declaration, an assignment, a member initialiser, a temporary or a return.
Shape shape_initialised(const Unit *unit, const Token *brace);
