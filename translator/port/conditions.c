#include "port/conditions.h"

// A macro that only the build can define. One that is compared may be a library's version.
static bool is_switch(const Unit *unit, const Token *name) {
  return name->kind == TOKEN_WORD && !name->entry && *name->text != '_' &&
         !token_is(name, "defined") && !token_in(name + 1, "< <= > >= (") &&
         !flags_name(unit->settings->defines, name->text) &&
         !project_tree_defines(unit->project, name->text);
}

// The innermost of the project's switches without which no build takes the branch; or NULL.
static const Token *switch_around(const Unit *unit, const Branch *branch) {
  for (; branch->parent; branch = branch->parent)
    for (const Branch *each = branch->first; branch != unit->source->top && each != branch->next;
         each = each->next)
      for (const Token *name = each->opener->operand; name->kind != TOKEN_END; name++)
        if (vendors_needs_macro(branch, name->text) && is_switch(unit, name))
          return name;
  return NULL;
}

void weigh_by_conditions(const Unit *unit, Changes *changes) {
  const Settings *settings = unit->settings;
  g_autofree BranchUse *without_flags =
      changes->findings->len && (settings->defines || settings->undefines)
          ? vendors_decide(unit->source, NULL, (Assumptions){0})
          : NULL;
  bool is_omitted = changes->findings->len && project_own_port_omits(unit->project, unit->file);
  guint kept = 0;
  FOR_EACH (Finding, finding, changes->findings) {
    const Branch *branch = source_branch_at(unit->source, finding->range.begin);
    const BranchUse *use = &unit->branch_uses[branch->index];
    bool is_error = finding->severity == SEVERITY_ERROR;
    const Token *name =
        !use->dead && (is_error || settings->knows_all_macros) ? switch_around(unit, branch) : NULL;
    if ((use->dead && without_flags && !without_flags[branch->index].dead) ||
        (name && settings->knows_all_macros))
      continue;
    if (use->dead || is_omitted ||
        (unit->role >= FILE_HAND_PORTED &&
         MAX(use->taken[BUILD_AMD_HOST], use->taken[BUILD_AMD_DEVICE]) != YES))
      finding->severity = SEVERITY_WARNING;
    if (name)
      finding->condition = g_string_chunk_insert_const(changes->strings, name->text);
    g_array_index(changes->findings, Finding, kept++) = *finding;
  }
  g_array_set_size(changes->findings, kept);
}
