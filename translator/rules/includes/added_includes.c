// Adds the headers that the other rules said are needed, each under the same condition as the
// code that needs it, so that a tree's CPU-only and plain C builds keep working. It runs last.
#include "base/embedded.h"
#include "base/generated.h"
#include "files/read.h"
#include "reader/facts.h"
#include "rules/rule.h"
#include "rules/shared/placement.h"
#include "rules/spelling.h"

#define NOWHERE G_MAXUINT

typedef struct {
  const Unit *unit;
  Changes *changes;
  const char *header;
  bool from_hip;           // unlike the runtime's parts, HIP's headers break a build without ROCm
  bool is_neutral;         // the neutral header takes its place, and breaks no build
  const guint *conditions; // by branch
  guint *first_giver;      // by condition: where a directive already brings the header in
  guint *first_need;       // by branch
} Placer;

static bool brings(const char *included, const char *header) {
  const EmbeddedFile *part = embedded_runtime_part(included);
  if (!part || !g_str_has_prefix(header, "cuport/"))
    return g_str_equal(included, header) ||
           (g_str_equal(included, HIP_RUNTIME_HEADER) && g_str_equal(header, HIP_API_HEADER));
  g_autoptr(GHashTable) siblings = string_set_new();
  embedded_add_with_siblings(siblings, part);
  return g_hash_table_contains(siblings, header);
}

static bool directive_brings(const Placer *placer, const File *file, const Directive *directive) {
  if (!directive->header.name || file->branch_uses[directive->branch->index].nvidia_only)
    return false;
  const Row *row = file_toolkit_include(file, placer->unit->table, directive);
  if (placer->is_neutral)
    return row ? is_runtime_header(row)
               : neutral_is_header(placer->unit->settings->neutral, directive->header.name);
  return brings(row && row->hip ? row->hip : directive->header.name, placer->header);
}

// Whether a port would have given the header an include, had it lacked one. If so, the includer
// cannot rely on finding it there: its own port would depend on which of the two came first.
static bool may_have_been_given(const Placer *placer, const File *header) {
  bool has_uses = false;
  if (placer->unit->role != FILE_IN_CUDA)
    return false;
  FOR_EACH_KNOWN (token, header->source) {
    const Row *row = token->entry->name;
    // It sets one of the toolkit's switches, which must come before the include.
    if (row && row->kind == KIND_MACRO && token->directive && token->directive->body &&
        token == token->directive->operand && !placer->unit->file->is_cuda_source)
      return false;
    has_uses |= row && !ROW_GET(row, COMMON) && is_code(token) && !token_in(token - 1, ". ->");
  }
  return has_uses;
}

static bool file_brings(const Placer *placer, const File *file, bool always) {
  FOR_EACH_DIRECTIVE (directive, file->source)
    if ((!always || directive->branch == file->source->top) &&
        directive_brings(placer, file, directive) &&
        (file == placer->unit->file || directive->branch != file->source->top ||
         !may_have_been_given(placer, file)))
      return true;
  return false;
}

// The runtime's parts go above the own headers, and must see the neutral header before them.
static bool must_precede_parts(const Placer *placer) {
  if (placer->is_neutral)
    FOR_EACH (const Need, each, placer->changes->needs)
      if (g_str_has_prefix(each->header, "cuport/"))
        return true;
  return false;
}

static void find_givers(Placer *placer) {
  bool own_headers_count = placer->from_hip && !must_precede_parts(placer);
  const Unit *unit = placer->unit;
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    guint index = directive - unit->source->directives;
    const GPtrArray *reached = unit->reached[index];
    const File *own = reached && reached->len ? reached->pdata[reached->len - 1] : NULL;
    guint *first = &placer->first_giver[placer->conditions[directive->branch->index]];
    if (*first != NOWHERE || changes_is_closed(placer->changes, directive->hash->offset))
      continue;
    if (directive_brings(placer, unit->file, directive) ||
        (own && own_headers_count && file_brings(placer, own, true)))
      *first = directive->hash->offset;
  }
}

static bool is_given(const Placer *placer, const Token *token) {
  for (const Branch *branch = token->branch; branch; branch = branch->parent)
    if (placer->first_giver[placer->conditions[branch->index]] <= token->offset)
      return true;
  return false;
}

// Outside a .cu file, a name that CPU builds define for themselves, or that only stands in
// a macro's body, is no sign that the file's every includer has ROCm.
static bool could_break_cpu_build(const Unit *unit, const Token *token) {
  if (unit->file->is_cuda_source || unit_branch_use(unit, token)->taken[BUILD_CPU] == NO)
    return false;
  const Use *use = unit_use_at(unit, token);
  if (unit->settings->neutral)
    return use && use->has_stand_in && is_code(token);
  return (use && use->has_stand_in) ||
         (token->directive && token->directive->body && !has_suffix_in(unit->source->path, "cuh"));
}

static const char *header_for(const Unit *unit, const Need *need) {
  if (unit->settings->neutral && in_list(need->header, HIP_API_HEADER " hip/hip_vector_types.h"))
    return HIP_RUNTIME_HEADER;
  return unit->has_device_code && g_str_equal(need->header, HIP_API_HEADER) ? HIP_RUNTIME_HEADER
                                                                            : need->header;
}

static void note_need(Placer *placer, const Token *token) {
  const Branch *branch = token->branch;
  const BranchUse *use = unit_branch_use(placer->unit, token);
  if (is_given(placer, token) || (placer->from_hip && ((use->dead && !placer->is_neutral) ||
                                                       could_break_cpu_build(placer->unit, token))))
    return;
  while (!placer->from_hip && !can_hold_include(placer->unit, branch))
    branch = branch->parent;
  placer->first_need[branch->index] = MIN(placer->first_need[branch->index], token->offset);
}

// A header that every alternative needs goes above the conditional.
static void hoist(Placer *placer) {
  const Source *source = placer->unit->source;
  for (const Branch *chain = source->branches + source->branch_count - 1; chain->parent; chain--) {
    const Branch *last = chain;
    while (last->next && placer->first_need[last->index] != NOWHERE)
      last = last->next;
    guint *outer = &placer->first_need[chain->parent->index];
    if (chain == chain->first && last->opener->kind == DIRECTIVE_ELSE &&
        placer->first_need[last->index] != NOWHERE)
      *outer = MIN(*outer, chain->opener->hash->offset);
  }
}

// Puts the text under a copy of the branch's condition.
static void wrap_in_condition(const Placer *placer, GString *text, const Branch *branch) {
  const char *newline = placer->unit->source->newline;
  g_autoptr(GString) tests = g_string_new("");
  for (const Branch *each = branch->first; each != branch->next; each = each->next) {
    const Token *last = each->opener->hash;
    while (last[1].kind != TOKEN_END)
      last++;
    g_autofree char *test = changes_render(placer->changes, range_of(each->opener->hash, last));
    g_string_append_printf(tests, "%s%s", test, newline);
  }
  g_string_prepend(text, tests->str);
  g_string_append_printf(text, "#endif%s", newline);
}

static void insert(const Placer *placer, const Branch *branch) {
  const Unit *unit = placer->unit;
  guint limit = placer->first_need[branch->index];
  g_autoptr(GString) text = g_string_new("#include ");
  const char *newline = unit->source->newline;
  g_string_append(text, placer->is_neutral
                            ? spell_neutral_header(unit, placer->changes)
                            : changes_spell_header(placer->changes, placer->header, true));
  g_string_append(text, newline);
  if (unit->settings->neutral && placer->from_hip && !placer->is_neutral) {
    g_string_prepend(g_string_prepend(text, newline), "#if " ON_AMD);
    g_string_append_printf(text, "#endif%s", newline);
  }
  const Branch *holder = branch;
  for (; !can_hold_include(unit, holder); holder = holder->parent)
    wrap_in_condition(placer, text, holder);
  guint place = holder == branch ? placement_top(unit, holder, !placer->from_hip, limit)
                                 : placement_before(unit, holder, limit);
  g_autofree char *reason = g_strdup_printf(
      "The ported code takes from %s what HIP lacks, or gives another meaning.", placer->header);
  placer->changes->reason = embedded_runtime_part(placer->header)
                                ? g_intern_string(reason)
                                : "nvcc includes this header unasked, and HIP does not.";
  edit(placer->changes, range_at(place), placer->from_hip ? EDIT_MECHANICAL : EDIT_ADAPTED, "%s",
       text->str);
}

// One include serves the later branches that have its condition, and those inside them.
static void insert_all(const Placer *placer) {
  const Source *source = placer->unit->source;
  g_autofree bool *served = g_new0(bool, source->branch_count); // by condition
  for (guint i = 0; i < source->branch_count; i++) {
    if (placer->first_need[i] == NOWHERE)
      continue;
    const Branch *around = &source->branches[i];
    while (around && !served[placer->conditions[around->index]])
      around = around->parent;
    if (!around)
      insert(placer, &source->branches[i]);
    served[placer->conditions[i]] = true;
  }
}

// A file that is not a .cu and includes the header anywhere has made its own arrangements.
static bool is_arranged(const Placer *placer) {
  const Unit *unit = placer->unit;
  if (placer->from_hip && !placer->is_neutral &&
      (!unit->file->is_cuda_source || unit->settings->neutral || unit->role != FILE_IN_CUDA))
    FOR_EACH_FILE_WHERE (file, unit->files, file_includes_outside)
      if (file_brings(placer, file, false))
        return true;
  return false;
}

static guint *nowhere_yet(const Source *source) {
  return memset(g_new(guint, source->branch_count), 0xFF, source->branch_count * sizeof(guint));
}

static void place(const Unit *unit, Changes *changes, const guint *conditions, const char *header) {
  g_autofree guint *first_giver = nowhere_yet(unit->source),
                   *first_need = nowhere_yet(unit->source);
  bool from_hip = strchr(header, '/') && !embedded_runtime_part(header);
  bool is_neutral = unit->settings->neutral && g_str_equal(header, HIP_RUNTIME_HEADER);
  Placer placer = {unit,       changes,    header,      from_hip,
                   is_neutral, conditions, first_giver, first_need};
  if (is_arranged(&placer))
    return;
  find_givers(&placer);
  FOR_EACH (const Need, each, changes->needs)
    if (g_str_equal(header_for(unit, each), header))
      note_need(&placer, each->token);
  hoist(&placer);
  insert_all(&placer);
}

// HIP's runtime first, then its libraries, then cuport's parts.
static int rank(const char *header) {
  return g_str_has_prefix(header, "cuport/") - g_str_has_prefix(header, "hip/hip_runtime");
}

static int compare_headers(const void *a, const void *b) {
  return rank(*(const char *const *)a) - rank(*(const char *const *)b);
}

// SYCL code that was made from CUDA keeps some of its names, in branches that no build takes.
static bool is_sycl(const Unit *unit) {
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_DIRECTIVE (directive, file->source)
      if (directive->header.name && in_list(directive->header.name, "sycl/sycl.hpp CL/sycl.hpp"))
        return true;
  return false;
}

void rule_added_includes(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code && changes->edits->len == 0 && is_sycl(unit))
    return;
  if (unit->role != FILE_IN_CUDA && changes->edits->len == 0)
    return;
  g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Need, each, changes->needs)
    g_hash_table_add(wanted, (char *)header_for(unit, each));
  g_autoptr(GPtrArray) headers = sorted_keys(wanted);
  g_ptr_array_sort(headers, compare_headers);
  g_autofree guint *conditions = headers->len ? number_conditions(unit->source) : NULL;
  FOR_EACH_POINTER (const char, header, headers)
    place(unit, changes, conditions, header);
}
