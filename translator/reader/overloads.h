// clang tries every overload at every call, so thousands of overloads of one name take it minutes.
// Those for the project's plain structures are folded into one template for the parse:
//
//   struct Pair { float a, b; };
//   __device__ Pair __shfl_down(Pair p, int by) { ... }
//
// No device function of the toolkit's takes such a structure, so each call keeps its owner.
#pragma once

#include "reader/parse.h"

typedef struct {
  guint offset;         // of the template's name in the prelude
  GPtrArray *overloads; // the Questions of the names that it stands for
} Fold;

// Declares the templates, and answers the overloads' own questions. Returns a GArray of Fold.
GArray *overloads_fold(GArray *questions, GString *prelude);
