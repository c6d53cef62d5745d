// A project's own branch for AMD may size an array by HIP's warpSize, which was a constant until
// ROCm 7:
//
//   #define WARPS (1024 / warpSize)
//   __shared__ float sums[WARPS];
#include "reader/match.h"
#include "rules/hazards/operands.h"
#include "rules/rule.h"

static bool is_hips_warp_size(const Token *token) {
  return token_is(token, "warpSize") && !token_in(token - 1, ". ->") &&
         file_of(token)->branch_uses[token->branch->index].amd_only;
}

void rule_constant_warp_size(const Unit *unit, Changes *changes) {
  g_auto(Search) search = {.unit = unit, .wanted = is_hips_warp_size};
  if (!search_may_find(&search))
    return;
  FOR_EACH_KNOWN (token, unit->source) {
    if (!token_is(token, "__shared__") || unit_branch_use(unit, token)->nvidia_only)
      continue;
    const Token *size = search_in(&search, (Tokens){token, expression_end(token)});
    if (size)
      report(changes, range_of(token, token), SEVERITY_WARNING, "constant-warp-size",
             "Size the array for 32 lanes, or for the GPUs that you build for.",
             "this array's size comes from HIP's 'warpSize', which is no constant from ROCm 7 on");
  }
}
