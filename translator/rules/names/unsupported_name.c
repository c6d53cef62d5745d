// Reports the names and headers that cannot be ported, or that a row says to warn of.
#include "rules/hazards/capability.h"
#include "rules/rule.h"
#include "rules/shared/included.h"
#include "rules/spelling.h"
#include "tables/gpus.h"

typedef struct {
  const Unit *unit;
  Changes *changes;
  GHashTable *said;
  Occurrences *words;
  HeaderQuestion gpu_library;
} Reporter;

// Once for each branch, since another may be off or have a fallback.
static bool is_first(Reporter *reporter, const char *key, Range range) {
  if (changes_is_closed(reporter->changes, range.begin))
    return false;
  const Branch *branch = source_branch_at(reporter->unit->source, range.begin);
  guint index = branch->index;
  for (const Branch *outer = branch; outer; outer = outer->parent) {
    g_autofree char *seen = g_strdup_printf("%u %s", outer->index, key);
    if (g_hash_table_contains(reporter->said, seen))
      return false;
  }
  return g_hash_table_add(reporter->said, g_strdup_printf("%u %s", index, key));
}

static const char *gpu_that_lacks(const Unit *unit, const Row *row) {
  for (char **gpu = unit->settings->architectures; gpu && *gpu; gpu++)
    if (gpu_is_listed(*gpu, ROW_GET(row, LACKS)))
      return *gpu;
  return NULL;
}

// `differs` is how older --map files say it.
static const char *warning_of(const Row *row) {
  if (!ROW_GET(row, WARN) && ROW_GET(row, DIFFERS) && row->note)
    return "api-difference";
  return ROW_GET(row, WARN);
}

// What is said once for a whole run, whichever row leads to it.
static const char *message_for_tree(const char *rule) {
  if (g_str_equal(rule, "sdk-stand-in"))
    return "the project lacks the helper headers of NVIDIA's samples, so small stand-ins take "
           "their place";
  return g_str_equal(rule, "pytorch-names")
             ? "ATen's and c10's CUDA names are left to PyTorch's own hipify"
             : NULL;
}

static void report_warning(Changes *changes, const Row *row, Range range) {
  const char *rule = warning_of(row), *message = message_for_tree(rule);
  if (message) {
    report(changes, range, SEVERITY_WARNING, rule, row->note, "%s", message);
    report_only_once(changes, range);
    return;
  }
  report(changes, range, SEVERITY_WARNING, rule, row->note, "'%s' %s", row->cuda,
         g_str_equal(rule, "needs-rocm-7") ? "is in ROCm 7.2, and not in 6.4"
                                           : "behaves differently on AMD");
}

static void report_row(Reporter *reporter, const Row *row, Range range) {
  const char *once = ROW_GET(row, ONCE), *warning = warning_of(row);
  const char *gpu = gpu_that_lacks(reporter->unit, row);
  if (!gpus_may_include(reporter->unit->settings->architectures, ROW_GET(row, GPUS)))
    warning = NULL;
  if (row->hip && !warning && !gpu)
    return;
  if ((once || (row->hip && !gpu)) && !is_first(reporter, once ? once : row->cuda, range))
    return;
  if (!row->hip)
    report(reporter->changes, range, SEVERITY_ERROR,
           row->kind == KIND_HEADER ? "unsupported-header" : "unsupported-name", row->note,
           "'%s' has no HIP equivalent", row->cuda);
  else if (gpu)
    report(reporter->changes, range, SEVERITY_ERROR, "unsupported-on-gpu",
           row->note ? row->note : "Build this code for other GPUs only.",
           "'%s' is not available on %s", row->cuda, gpu);
  else
    report_warning(reporter->changes, row, range);
}

static bool is_of_gpu_library(const Row *header) {
  return in_list(header->library, "cublas cublaslt cudnn cusparse nccl");
}

// The runtime's FP8 types keep CUDA's encoding, so only a library can see another.
static bool is_harmless(Reporter *reporter, const Use *use) {
  const char *warning = ROW_GET(use->row, WARN);
  if (g_strcmp0(warning, "fp8-encoding") == 0)
    return !includes_wanted(&reporter->gpu_library);
  return g_strcmp0(warning, "compute-capability") == 0 &&
         capability_is_harmless(reporter->unit, reporter->words, use);
}

static void report_use(Reporter *reporter, const Use *use) {
  Range range = range_of(use->first, use->last);
  const char *name = spell_row(reporter->unit, use->row).name;
  const BranchUse *branch = unit_branch_use(reporter->unit, use->first);
  if (use->binding == BOUND_UNDECIDED) {
    if (branch->taken[BUILD_AMD_HOST] == NO && branch->taken[BUILD_AMD_DEVICE] == NO)
      return;
    g_autofree char *advice = g_strdup_printf(
        "If it is the toolkit's, %s%s. If it is yours, add '// cuport: skip' or rename it.",
        name ? "port it as " : "HIP has no equivalent", name ? name : "");
    report(reporter->changes, range, SEVERITY_WARNING, "undecided-name", advice,
           "'%s' may be the project's own or the toolkit's here, and is left as it is",
           use->row->cuda);
  } else if (use->misfit) {
    report(reporter->changes, range, SEVERITY_ERROR, "unsupported-name",
           "Call it directly, with its arguments written out; 'cuport explain' lists the forms.",
           "this form of '%s' has no HIP equivalent", use->row->cuda);
  } else if (!is_harmless(reporter, use)) {
    report_row(reporter, use->row, range);
  }
}

void rule_unsupported_name(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) said = string_set_new();
  g_auto(Occurrences) words = {.source = unit->source};
  Reporter reporter = {unit, changes, said, &words, {.unit = unit, .wanted = is_of_gpu_library}};
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Row *row = file_toolkit_include(unit->file, unit->table, directive);
    guint offset = directive->header.offset;
    if (row)
      report_row(&reporter, row, (Range){offset, offset + strlen(directive->header.name)});
  }
  FOR_EACH (const Use, use, unit->uses)
    if (is_code(use->first))
      report_use(&reporter, use);
}
