// `struct Name;` declares no type of HIP's that is an alias: a vector, an enumeration's twin, or
// the `void` behind a library's handle. The declaration goes, and the header takes its place.
#include "files/read.h"
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/one_vendor.h"

// C sees plain structures for vectors.
static bool is_alias_in_hip(const Unit *unit, const Use *use) {
  return use->row->hip && (ROW_GET(use->row, TYPEDEF) ||
                           (vector_length(use->first) &&
                            (unit->has_device_code || !has_suffix_in(unit->source->path, "c"))));
}

void rule_forward_declarations(const Unit *unit, Changes *changes) {
  changes->reason = "HIP's type is an alias, which cannot be declared as a struct.";
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first, *keyword = name - 1;
    if (!match(name, "!friend struct ^ $name ;") || use->binding != BOUND_TO_TOOLKIT ||
        !is_at_file_scope(name) || !is_alias_in_hip(unit, use))
      continue;
    bool is_vector = vector_length(name);
    need(changes, keyword, is_vector ? "hip/hip_vector_types.h" : ROW_GET(use->row, NEEDS));
    if (unit->settings->neutral && !is_vector)
      hide_from_amd(unit, changes, keyword, name + 1);
    else
      edit(changes, range_of(keyword, name + 1), EDIT_ADAPTED, "%s", "");
    changes_close(changes, range_of(keyword, name + 1));
  }
}
