// What a CUDA name is, for the rules that follow threads, barriers and errors. A row says so with
// `is=`; docs/mappings.md gives the meanings.
#pragma once

#include "base/common.h"

#define ROLES(X)                                                                                   \
  X(BARRIER, "barrier")                                                                            \
  X(WARP_BARRIER, "warp-barrier")                                                                  \
  X(FENCE, "fence")                                                                                \
  X(GROUP_BARRIER, "group-barrier")                                                                \
  X(BLOCK_GROUP, "block-group")                                                                    \
  X(TILE_GROUP, "tile-group")                                                                      \
  X(MASKED, "masked")                                                                              \
  X(SHUFFLE, "shuffle")                                                                            \
  X(WARP_UNIFORM, "warp-uniform")                                                                  \
  X(LANE_MASK, "lane-mask")                                                                        \
  X(ACTIVE_MASK, "active-mask")                                                                    \
  X(BITS_32, "bits32")                                                                             \
  X(BITS_64, "bits64")                                                                             \
  X(THREAD_INDEX, "thread-index")                                                                  \
  X(LANE_INDEX, "lane-index")                                                                      \
  X(WARP_INDEX, "warp-index")                                                                      \
  X(BLOCK_INDEX, "block-index")                                                                    \
  X(BLOCK_SIZE, "block-size")                                                                      \
  X(COMPARE_SWAP, "compare-swap")                                                                  \
  X(SWAP, "swap")                                                                                  \
  X(FETCH_ADD, "fetch-add")                                                                        \
  X(FETCH_OR, "fetch-or")                                                                          \
  X(FRESH_LOAD, "fresh-load")                                                                      \
  X(LAST_ERROR, "last-error")                                                                      \
  X(KEEPS_ERROR, "keeps-error")                                                                    \
  X(STATUS, "status")                                                                              \
  X(SHARED_OPT_IN, "shared-opt-in")                                                                \
  X(SHARED_LIMIT, "shared-limit")                                                                  \
  X(WARP_COLLECTIVE, "warp-collective")                                                            \
  X(TEMP_STORAGE, "temp-storage")                                                                  \
  X(SELF_ALIGNED, "self-aligned")                                                                  \
  X(VOID_POINTER, "void-pointer")                                                                  \
  X(RANDOM_STATE, "random-state")                                                                  \
  X(PLAN, "plan")                                                                                  \
  X(RELEASE, "release")

#define AS_ROLE_BIT(name, spelling) ROLE_BIT_##name,
enum { ROLES(AS_ROLE_BIT) ROLE_COUNT };

typedef guint64 Roles;
#define ROLE(NAME) ((Roles)1 << ROLE_BIT_##NAME)

// Adds those of a list such as "shuffle,masked". Fails at one that is unknown.
bool roles_parse(const char *list, Roles *roles, GError **error);
