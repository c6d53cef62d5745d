// Ported code has warps of 32 lanes, and code that was written for AMD has the hardware's. Reports
// a translation unit that gets both.
#include "reader/lookup.h"
#include "rules/rule.h"

// A name such as warpSize or __shfl_down, whose meaning a port would change.
static bool shows_width(const File *file) {
  FOR_EACH_KNOWN (token, file->source) {
    const Row *row = token->entry->name;
    const BranchUse *use = &file->branch_uses[token->branch->index];
    if (row && ROW_GET(row, NATIVE) && is_code(token) && !use->nvidia_only && !use->dead &&
        !token_in(token - 1, ". -> ::"))
      return true;
  }
  return false;
}

void rule_mixed_warp_width(const Unit *unit, Changes *changes) {
  bool is_native = unit->role != FILE_IN_CUDA;
  if (project_settings(unit->project)->native_warps ||
      (!is_native && !project_own_port(unit->project)->main_switch))
    return;
  FOR_EACH_POINTER (const File, header, unit->files) {
    // A header that was turned back is HIP too, or else is ported already.
    bool is_other = header != unit->file && (header->role != FILE_IN_CUDA) != is_native &&
                    header == project_open(unit->project, header->source->path, NULL);
    if (!is_other || !shows_width(header) || (is_native && !shows_width(unit->file)))
      continue;
    const Token *hash = unit_token_for(unit, header->source->tokens);
    report(changes, range_of(hash, hash + 1), SEVERITY_WARNING, "mixed-warp-width",
           "Port both with --warp native, or bring both under the tree's own HIP port.",
           "warps have %s in this file, and %s in '%s'",
           is_native ? "the hardware's width" : "32 lanes",
           is_native ? "32 lanes" : "the hardware's width", strrchr(header->source->path, '/') + 1);
    return;
  }
}
