#include "reader/unit.h"

#include "base/embedded.h"
#include "files/read.h"
#include "reader/bindings.h"
#include "reader/facts.h"
#include "reader/launch.h"
#include "reader/match.h"
#include "reader/types.h"
#include "reader/uses.h"

const Row *file_toolkit_include(const File *file, const Table *table, const Directive *directive) {
  if (!directive->header.name || file->own_includes[directive - file->source->directives])
    return NULL;
  return toolkit_header_row(table, directive->header.name);
}

bool shows_device_code(const Token *token) {
  Launch launch;
  const Row *row = token->entry ? token->entry->name : NULL;
  if (!row)
    return launch_at(token, &launch);
  return (row->kind == KIND_KEYWORD || row->kind == KIND_VARIABLE) && !ROW_GET(row, COMMON) &&
         !token_in(token - 1, ". ->");
}

static void weigh_evidence(Unit *unit) {
  Launch launch;
  unit->has_device_code = unit->file->is_cuda_source || has_suffix_in(unit->source->path, "cuh");
  FOR_EACH (const Use, use, unit->uses)
    if (use->binding == BOUND_TO_TOOLKIT && !ROW_GET(use->row, COMMON) &&
        !ROW_GET(use->row, VENDOR)) {
      unit->holds_cuda |= use->row->kind != KIND_FIELD;
      unit->has_device_code |= shows_device_code(use->first);
    }
  if (!unit->has_device_code)
    FOR_EACH_TOKEN (token, unit->source)
      unit->has_device_code |= launch_at(token, &launch);
  unit->holds_cuda |= unit->has_device_code;
  if (unit->holds_cuda)
    return;
  FOR_EACH_FILE_WHERE (file, unit->files, file_includes_outside)
    FOR_EACH_DIRECTIVE (directive, file->source)
      unit->holds_cuda = unit->holds_cuda || file_toolkit_include(file, unit->table, directive);
}

// HIP spells its built-ins as CUDA does, and in a branch for AMD alone they are HIP's.
static bool is_written_for_amd(const Unit *unit, const Use *use) {
  const Row *row = use->row;
  if (!is_code(use->first) && unit_branch_use(unit, use->first)->optional)
    return true;
  bool built_in = row->kind == KIND_FIELD || row->kind == KIND_VARIABLE ||
                  (row->kind == KIND_DEVICE && g_str_has_prefix(row->cuda, "__"));
  return built_in && (!row->hip || row_renames(row) || ROW_GET(row, WRAP)) &&
         unit_branch_use(unit, use->first)->amd_only;
}

// HIP's functions of this kind refuse a mask of 32 bits.
static bool has_narrow_mask(const Use *use) {
  const Token *mask;
  return g_str_has_suffix(use->row->cuda, "_sync") &&
         match(use->last, "$name ( @ $number ,", &mask) && !strpbrk(mask->text, "lL") &&
         strlen(mask->text) <= strlen("0xffffffffu");
}

bool compiles_as_spelt(const Use *use) {
  return hip_declares(use->row->cuda) && !has_narrow_mask(use);
}

static bool defines_macro(const File *file, const Token *name) {
  FOR_EACH (const Declaration, each, file->declarations)
    if (each->kind == DECLARES_MACRO && each->name->entry == name->entry && !each->stand_in)
      return true;
  return false;
}

// An earlier port that left anything to do has left a name of CUDA's, or added one of the
// runtime's.
static bool is_written_in_hip(const Unit *unit) {
  bool includes_hip = false;
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const char *name = directive->header.name;
    const Row *row = file_toolkit_include(unit->file, unit->table, directive);
    if (name && (embedded_runtime_part(name) || (row && row_renames(row))))
      return false;
    includes_hip |=
        name && directive->branch == unit->source->top && g_str_equal(name, "hip/hip_runtime.h");
  }
  if (!includes_hip || unit->settings->neutral || unit->settings->shim)
    return false;
  FOR_EACH (const Use, use, unit->uses)
    if (use->row->kind != KIND_FIELD && !ROW_GET(use->row, COMMON) &&
        (!use->row->hip || row_renames(use->row)) && !compiles_as_spelt(use) &&
        !defines_macro(unit->file, use->first))
      return false;
  return true;
}

// The tree's own port has dealt with what it defines, and with every conditional.
static void drop_covered_names(Unit *unit) {
  GHashTable *covered = project_own_port(unit->project)->covered;
  guint kept = 0;
  FOR_EACH (const Use, use, unit->uses)
    if (is_code(use->first) && !g_hash_table_contains(covered, use->first->text))
      g_array_index(unit->uses, Use, kept++) = *use;
  g_array_set_size(unit->uses, kept);
}

static bool counts(const Unit *unit, const Use *use) {
  if (use->binding == BOUND_TO_PROJECT || is_written_for_amd(unit, use))
    return false;
  bool is_adapted = !use->row->hip || row_renames(use->row) || ROW_GET(use->row, WRAP) ||
                    ROW_GET(use->row, WARN) ||
                    (ROW_GET(use->row, NEEDS) && strstr(ROW_GET(use->row, NEEDS), "cuport/"));
  if (unit->role != FILE_IN_CUDA && is_adapted && compiles_as_spelt(use))
    return false;
  if (!ROW_GET(use->row, COMMON))
    return true;
  return row_is_callable(use->row) ? unit->has_device_code : unit->holds_cuda;
}

static void drop_others_names(Unit *unit) {
  guint kept = 0;
  FOR_EACH (const Use, use, unit->uses)
    if (counts(unit, use))
      g_array_index(unit->uses, Use, kept++) = *use;
  g_array_set_size(unit->uses, kept);
}

Unit *unit_read(Project *project, const File *file, const Detour *detour) {
  Unit *unit = g_new0(Unit, 1);
  unit->project = project;
  unit->table = project_table(project);
  unit->settings = project_settings(project);
  unit->file = file;
  unit->source = file->source;
  unit->files = project_headers(project, file, NULL);
  g_ptr_array_add(unit->files, (File *)file);
  unit->reached = g_new0(GPtrArray *, unit->source->directive_count + 1);
  for (guint i = 0; i < unit->source->directive_count; i++)
    if (file->own_includes[i])
      unit->reached[i] = project_headers(project, file, &unit->source->directives[i]);
  Assumptions given = project_assumptions(project, file);
  given.kept = detour ? detour->kept : NULL;
  given.architecture = detour ? detour->architecture : 0;
  unit->branch_uses = vendors_decide(unit->source, unit->settings, given);
  unit->uses = uses_find(unit);
  unit->role = file->role == FILE_IN_CUDA && is_written_in_hip(unit) ? FILE_IN_HIP : file->role;
  if (unit->role >= FILE_HAND_PORTED) {
    unit->own_settings = *unit->settings;
    unit->own_settings.native_warps = true;
    unit->settings = &unit->own_settings;
    drop_covered_names(unit);
  }
  bindings_decide(unit);
  weigh_evidence(unit);
  drop_others_names(unit);
  return unit;
}

void unit_free(Unit *unit) {
  for (guint i = 0; i < unit->source->directive_count; i++)
    g_clear_pointer(&unit->reached[i], g_ptr_array_unref);
  g_free(unit->reached);
  g_free(unit->macros);
  g_clear_pointer(&unit->types, types_free);
  g_ptr_array_unref(unit->files);
  g_array_unref(unit->uses);
  g_free(unit->branch_uses);
  g_free(unit);
}

static int compare_to_use(const void *token, const void *element) {
  const Use *use = element;
  return (const Token *)token < use->first ? -1 : (const Token *)token > use->last;
}

const Use *unit_use_at(const Unit *unit, const Token *token) {
  if (unit->uses->len == 0)
    return NULL;
  const Use *use = bsearch(token, unit->uses->data, unit->uses->len, sizeof(Use), compare_to_use);
  return use && use->binding == BOUND_TO_TOOLKIT ? use : NULL;
}
