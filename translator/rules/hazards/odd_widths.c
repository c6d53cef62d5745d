// CUB runs a logical warp whose width is no power of two in the first lanes of each warp. hipCUB
// would run one in each wavefront, so the runtime refuses to compile it. This says so beforehand.
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/shared/has_role.h"

void rule_odd_widths(const Unit *unit, Changes *changes) {
  if (unit->settings->native_warps)
    return;
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->last;
    const Token *close = has_role(name, ROLE(WARP_COLLECTIVE)) ? template_close(name + 1) : NULL;
    if (!close || use->binding != BOUND_TO_TOOLKIT)
      continue;
    g_autoptr(GArray) arguments = split_at_commas((Tokens){name + 2, close});
    gint64 lanes;
    if (arguments->len > 1 && lookup_value(unit, g_array_index(arguments, Tokens, 1), &lanes) &&
        lanes > 0 && (lanes & (lanes - 1)) != 0)
      report(changes, range_of(use->first, name), SEVERITY_ERROR, "unsupported-form",
             "Use the next power of two. Pass a reduction the number of valid items, and let the "
             "spare lanes of a scan bring the identity.",
             "'%s' of %" G_GINT64_FORMAT " lanes has no HIP equivalent", use->row->cuda, lanes);
  }
}
