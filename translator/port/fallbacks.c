#include "port/fallbacks.h"

struct Fallbacks {
  const Source *source;
  bool *kept;    // by branch; NULL while none is
  char **causes; // by branch: the error that turned it off
};

Fallbacks *fallbacks_new(const Source *source) {
  Fallbacks *fallbacks = g_new0(Fallbacks, 1);
  fallbacks->source = source;
  return fallbacks;
}

void fallbacks_free(Fallbacks *fallbacks) {
  for (guint i = 0; fallbacks->causes && i < fallbacks->source->branch_count; i++)
    g_free(fallbacks->causes[i]);
  g_free(fallbacks->causes);
  g_free(fallbacks->kept);
  g_free(fallbacks);
}

const bool *fallbacks_kept(const Fallbacks *fallbacks) { return fallbacks->kept; }

static bool does_something(const Source *source, const Branch *branch) {
  bool found = branch->opener->next_code->offset < branch->end;
  for (const Directive *directive = branch->opener + 1;
       directive < source->directives + source->directive_count &&
       directive->hash->offset < branch->end;
       directive++) {
    if (directive->kind == DIRECTIVE_ERROR && directive->branch == branch)
      return false;
    found = true;
  }
  return found;
}

// The branch whose condition must stay as written for AMD to pass `branch` by; or NULL.
static const Branch *way_round(const Source *source, const Branch *branch) {
  if (vendors_as_written_on_amd(branch) == NO)
    return branch->next && does_something(source, branch->next) ? branch : NULL;
  for (const Branch *earlier = branch->first; earlier != branch; earlier = earlier->next)
    if (vendors_as_written_on_amd(earlier) == YES)
      return does_something(source, earlier) ? earlier : NULL;
  return NULL;
}

// In a neutral port, a test for nvcc means NVIDIA if all that it guards is what cannot be ported.
static const Branch *nvidia_guard(const Unit *unit, const Changes *changes, const Branch *branch) {
  if (!unit->settings->neutral || vendors_as_written_on_amd(branch) != NO)
    return NULL;
  FOR_EACH (const Use, use, unit->uses)
    if (branch_within(use->first->branch, branch) && use->row->hip && !use->misfit &&
        is_code(use->first) && !ROW_GET(use->row, COMMON))
      return NULL;
  FOR_EACH (const Edit, each, changes->edits)
    if (each->range.begin >= branch->begin && each->range.begin < branch->end &&
        !g_str_equal(each->rule, "added_includes") && !g_str_equal(each->rule, "renames"))
      return NULL;
  FOR_EACH_TOKEN (token, unit->source)
    if (branch_within(token->branch, branch) && shows_device_code(token))
      return NULL;
  return branch;
}

static bool turn_off(Fallbacks *fallbacks, const Unit *unit, const Changes *changes,
                     const Branch *branch, const char *cause) {
  if (fallbacks->causes && fallbacks->causes[branch->index])
    return true;
  if (unit->branch_uses[branch->index].as_written || !chain_tests(branch, ATTRIBUTE_PRESENTS))
    return false;
  const Branch *kept = chain_tests(branch, ATTRIBUTE_COMPILER) ? nvidia_guard(unit, changes, branch)
                                                               : way_round(unit->source, branch);
  if (!kept)
    return false;
  if (!fallbacks->causes) {
    fallbacks->kept = g_new0(bool, unit->source->branch_count);
    fallbacks->causes = g_new0(char *, unit->source->branch_count);
  }
  fallbacks->kept[kept->index] = true;
  fallbacks->causes[branch->index] = g_strdup(cause);
  return true;
}

static guint count_causes(const Fallbacks *fallbacks) {
  guint count = 0;
  for (guint i = 0; fallbacks->causes && i < fallbacks->source->branch_count; i++)
    count += fallbacks->causes[i] != NULL;
  return count;
}

bool fallbacks_choose(Fallbacks *fallbacks, const Unit *unit, const Changes *changes) {
  guint before = count_causes(fallbacks);
  FOR_EACH (const Finding, finding, changes->findings) {
    if (finding->severity != SEVERITY_ERROR)
      continue;
    const Branch *branch = source_branch_at(unit->source, finding->range.begin);
    while (branch->parent && !turn_off(fallbacks, unit, changes, branch, finding->message))
      branch = branch->parent;
  }
  return count_causes(fallbacks) > before;
}

void fallbacks_report(const Fallbacks *fallbacks, Changes *changes) {
  for (guint i = 0; fallbacks->causes && i < fallbacks->source->branch_count; i++) {
    const Directive *opener = fallbacks->source->branches[i].opener;
    const char *cause = fallbacks->causes[i];
    if (!cause)
      continue;
    Range place = range_of(opener->hash, opener->hash + 1);
    if (chain_tests(opener->opens, ATTRIBUTE_COMPILER))
      report(changes, place, SEVERITY_WARNING, "nvidia-guard",
             "Check that an AMD build can do without this code, or write a branch for it.",
             "this guard stays NVIDIA's, since its code cannot be ported: %s", cause);
    else
      report(changes, place, SEVERITY_WARNING, "nvidia-branch",
             "Check that the other branch does the same work, or write one for AMD.",
             "AMD takes another branch, since this one cannot be ported: %s", cause);
  }
}
