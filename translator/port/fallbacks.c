#include "port/fallbacks.h"

#include "rules/shared/placement.h"

void fallbacks_clear(Fallbacks *fallbacks) {
  for (guint i = 0; fallbacks->causes && i < fallbacks->source->branch_count; i++)
    g_free(fallbacks->causes[i]);
  g_free(fallbacks->causes);
  g_free((bool *)fallbacks->detour.kept);
}

static Truth as_written_on_amd(const Branch *branch) {
  return vendors_condition(branch, BUILD_AMD_DEVICE, 0);
}

// The first branch of the chain that a GPU of that architecture may take, or NULL.
static const Branch *taken_at(const Branch *chain, int architecture) {
  while (chain && vendors_condition(chain, BUILD_NVIDIA_DEVICE, architecture) == NO)
    chain = chain->next;
  return chain;
}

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
  if (as_written_on_amd(branch) == NO)
    return branch->next && does_something(source, branch->next) ? branch : NULL;
  for (const Branch *earlier = branch->first; earlier != branch; earlier = earlier->next)
    if (as_written_on_amd(earlier) == YES)
      return does_something(source, earlier) ? earlier : NULL;
  return NULL;
}

// The newest architecture below `current` that takes another branch, which does something; or 0.
static int older_architecture(const Source *source, const Branch *branch, int current) {
  static const int known[] = {890, 860, 800, 750, 700, 610, 600, 530, 520, 500,
                              370, 350, 320, 300, 210, 200, 130, 120, 110, 100};
  for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
    int older = known[i];
    if (current && older >= current)
      continue;
    const Branch *taken = taken_at(branch->first, older);
    if (taken && taken != branch && does_something(source, taken))
      return older;
  }
  return 0;
}

// In a neutral port, a test for nvcc means NVIDIA if all that it guards is what cannot be ported.
static const Branch *nvidia_guard(const Unit *unit, const Changes *changes, const Branch *branch) {
  if (!unit->settings->neutral || as_written_on_amd(branch) != NO)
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
  bool is_by_architecture =
      chain_tests(branch, ATTRIBUTE_DEVICE_PASS) && !chain_tests(branch, ATTRIBUTE_COMPILER);
  int older = is_by_architecture
                  ? older_architecture(unit->source, branch, fallbacks->detour.architecture)
                  : 0;
  // Left as written, the test sees no architecture, which may not be what the older GPU gets.
  if (older && kept &&
      (kept != branch || taken_at(branch->first, older) != branch->next ||
       branch->next->opener->kind != DIRECTIVE_ELSE) &&
      taken_at(branch->first, older) != kept)
    kept = NULL;
  if (!older &&
      (!kept || (kept == branch && is_by_architecture && as_written_on_amd(branch->next) == NO)))
    return false;
  if (!fallbacks->causes) {
    fallbacks->detour.kept = g_new0(bool, unit->source->branch_count);
    fallbacks->causes = g_new0(char *, unit->source->branch_count);
  }
  if (kept)
    ((bool *)fallbacks->detour.kept)[kept->index] = true;
  fallbacks->detour.architecture = older ? older : fallbacks->detour.architecture;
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

static bool differs_at(const Branch *branch, int architecture) {
  return branch->opener && chain_tests(branch, ATTRIBUTE_DEVICE_PASS) &&
         vendors_condition(branch, BUILD_NVIDIA_DEVICE, architecture) !=
             vendors_condition(branch, BUILD_NVIDIA_DEVICE, 0);
}

bool tests_architecture(const Source *source) {
  FOR_EACH_KNOWN (token, source) {
    const Row *row = token->entry->name;
    if (row && ROW_GET(row, DEVICE_PASS) && ROW_GET(row, PRESENTS) && !is_presence_test(token))
      return true;
  }
  return false;
}

bool may_fall_back(const Source *source) {
  FOR_EACH_TOKEN (token, source) {
    const Row *row = token->entry ? token->entry->name : NULL;
    if (token->branch != source->top && token->branch->opener &&
        (row ? !row->hip : token_in(token, "asm __asm __asm__")))
      return tests_architecture(source);
  }
  return false;
}

// Whether a ported test would notice the architecture. A header's own port may define it too, but
// then for its own needs, and perhaps too late.
static bool needs_definition(const Unit *unit, int architecture) {
  if (defined_architecture(unit->source))
    return false;
  FOR_EACH (const Use, use, unit->uses)
    if (is_code(use->first) && ROW_GET(use->row, DEVICE_PASS) && ROW_GET(use->row, PRESENTS))
      return true;
  FOR_EACH_POINTER (const File, file, unit->files)
    for (guint i = 0; i < file->source->branch_count; i++)
      if (differs_at(&file->source->branches[i], architecture) &&
          !(file == unit->file ? unit->branch_uses : file->branch_uses)[i].as_written)
        return true;
  return false;
}

static void define_architecture(const Unit *unit, Changes *changes, int architecture) {
  const char *newline = unit->source->newline;
  changes->rule = "fallbacks";
  changes->reason = "A branch for newer GPUs cannot be ported, so every test of the architecture "
                    "sees an older one.";
  guint place = placement_top(unit, unit->source->top, false, unit->source->size);
  changes_reopen(changes);
  edit(changes, range_at(place), EDIT_ADAPTED,
       "#ifndef " PRESENTED_ARCHITECTURE "%s#define " PRESENTED_ARCHITECTURE " %d%s#endif%s",
       newline, architecture, newline, newline);
  // It must stand above the includes that the rules put at the same place.
  Edit made = g_array_index(changes->edits, Edit, changes->edits->len - 1);
  g_array_prepend_val(g_array_set_size(changes->edits, changes->edits->len - 1), made);
}

// What was found in a branch that AMD no longer takes is said by one warning.
static void drop_findings_in(const Branch *branch, Changes *changes) {
  for (guint i = changes->findings->len; i-- > 0;) {
    guint offset = g_array_index(changes->findings, Finding, i).range.begin;
    if (offset >= branch->begin && offset < branch->end)
      g_array_remove_index(changes->findings, i);
  }
}

void fallbacks_finish(const Fallbacks *fallbacks, const Unit *unit, Changes *changes) {
  int architecture = fallbacks->detour.architecture;
  if (architecture && needs_definition(unit, architecture))
    define_architecture(unit, changes, architecture);
  for (guint i = 0; fallbacks->causes && i < fallbacks->source->branch_count; i++) {
    const Directive *opener = fallbacks->source->branches[i].opener;
    const char *cause = fallbacks->causes[i];
    if (!cause)
      continue;
    drop_findings_in(opener->opens, changes);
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
