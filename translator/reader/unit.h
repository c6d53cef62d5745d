// All that a rule may read about one file: its tokens, its own headers, which builds take each
// branch, and each use of a name in the tables with what that name is bound to.
#pragma once

#include "reader/project.h"

typedef enum {
  BOUND_TO_TOOLKIT,
  BOUND_TO_PROJECT,
  BOUND_UNDECIDED,
} Binding;

typedef struct {
  const Token *first, *last; // they differ for a qualified name
  const Row *row;            // the one that applies; if `misfit`, the nearest
  Binding binding;
  bool misfit;          // the name's rows are all for other argument counts
  bool has_stand_in;    // builds without the toolkit get this name from the project
  bool through_alias;   // `first` is an alias of the namespace
  const Row *unwritten; // the namespace that an alias or `using namespace` supplies, or NULL
} Use;

typedef struct Types Types;

typedef struct {
  Project *project;
  const Table *table;
  const Settings *settings;
  const File *file;
  const Source *source;
  GPtrArray *files;    // of File: the own headers that it reaches, then itself
  GPtrArray **reached; // by directive: the Files that an own include reaches, or NULL
  BranchUse *branch_uses;
  GArray *uses;         // of Use, in the tokens' order; those bound to the project are left out
  bool holds_cuda;      // it has a CUDA suffix, name, header or launch
  bool has_device_code; // so nvcc must be its compiler
  FileRole role;
  Settings own_settings; // in a hand-ported file, warps have the hardware's width
  guint64 *macros;       // see search_is_macro; NULL until it is asked
  Types *types;          // NULL until a rule asks for one
} Unit;

// How AMD is led past branches that cannot be ported; see Assumptions.
typedef struct {
  const bool *kept;
  int architecture;
} Detour;

// `file` is lexed. `detour` may be NULL.
Unit *unit_read(Project *project, const File *file, const Detour *detour);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

// The use of a toolkit name that begins or ends at the token, or NULL.
const Use *unit_use_at(const Unit *unit, const Token *token);

// The row of the toolkit header that a directive of the file includes, or NULL.
const Row *file_toolkit_include(const File *file, const Table *table, const Directive *directive);

// Whether HIP takes the name as CUDA spells it, if perhaps with another meaning.
bool compiles_as_spelt(const Use *use);

// Whether the token is a CUDA qualifier or built-in variable, or opens a launch.
bool shows_device_code(const Token *token);

static inline const BranchUse *unit_branch_use(const Unit *unit, const Token *token) {
  return &unit->branch_uses[token->branch->index];
}
