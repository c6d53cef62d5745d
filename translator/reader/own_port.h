// Many trees have a HIP port of their own: a header that gives CUDA's names HIP's meaning under
// a switch, or a build that runs a renamer. What that port builds must come out as it went in, so
// this finds the port, and the part that each file plays in it.
#pragma once

#include "reader/headers.h"

typedef enum {
  FILE_IN_CUDA,     // the usual case: it is ported in full
  FILE_IN_HIP,      // it includes HIP's header, and has no name that only CUDA has
  FILE_HAND_PORTED, // the tree's AMD build compiles it; only what that lacks is ported
  FILE_AMD_ONLY,    // a header that only AMD's branches include
  FILE_NVIDIA_ONLY,
} FileRole;

typedef struct {
  char *main_switch;    // NULL if the tree has no port of its own
  GHashTable *switches; // the project's macros that its AMD build sets
  GHashTable *nvidia_macros;
  GHashTable *covered; // the toolkit's names that the port defines
  GHashTable *roles;   // by real path
  bool renames_in_build;
} OwnPort;

// It is worked out once in each process, and lasts as long as the tree, which may be NULL.
const OwnPort *own_port_of(const TreeIndex *tree, const HeaderSearch *search, const Table *table,
                           const Settings *settings);

static inline FileRole own_port_role(const OwnPort *port, const char *path) {
  return port->roles ? GPOINTER_TO_INT(g_hash_table_lookup(port->roles, path)) : FILE_IN_CUDA;
}

// Whether HIP declares the name too, so that it compiles for AMD as it is spelt.
bool hip_declares(const char *name);
