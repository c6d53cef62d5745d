// Closes to all later rules what must stay as it is: NVIDIA's side of code that is already split
// by vendor, and the lines under `cuport: off` ... `cuport: on` or `cuport: skip`.
#include "rules/rule.h"
#include "rules/shared/marked_lines.h"
#include "rules/shared/one_vendor.h"

void rule_off_regions(const Unit *unit, Changes *changes) {
  const Source *source = unit->source;
  if (unit->role >= FILE_AMD_ONLY)
    changes_close(changes, (Range){0, source->size});
  for (guint i = 1; i < source->branch_count; i++) {
    const Branch *branch = &source->branches[i];
    if (unit->branch_uses[i].nvidia_only && !unit->branch_uses[branch->parent->index].nvidia_only)
      changes_close(changes, (Range){branch->begin, branch->end});
  }
  close_hidden_from_amd(unit, changes);
  close_marked_lines(source, changes);
}
