// Finds the arrivals at split barriers and the waits there, also through the project's functions
// and macros.
#pragma once

#include "reader/lookup.h"

typedef enum { ARRIVALS, WAITS } BarrierCallKind;

typedef struct {
  Search of_barriers, of_pipelines; // each has no `wanted` if the file has no such object
} BarrierCalls;

// False if no warp of this file can wait for the other warp of its wavefront.
bool barrier_calls_init(BarrierCalls *calls, const Unit *unit, BarrierCallKind kind);
void barrier_calls_clear(BarrierCalls *calls);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BarrierCalls, barrier_calls_clear)

// The first of the tokens that is or leads to such a call, or NULL.
const Token *barrier_call_in(BarrierCalls *calls, Tokens tokens);
