// Which way to AMD suits a tree: `cuport build`, a ported tree, or a shim.
#pragma once

#include "edits/result.h"
#include "files/plan.h"
#include "review/json.h"

typedef struct {
  bool has_cuda, has_own_port;
  bool has_errors;   // outside the project's switches
  bool has_rewrites; // edits of more than names and includes, which no macro can make
} RouteFacts;

void route_note(RouteFacts *facts, const Item *item, const Result *result);

// The report's member `route`; JSON's null for a tree without CUDA.
json_t *route_choose(const RouteFacts *facts, const Plan *plan);
