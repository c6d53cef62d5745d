// Makes each #if pick on AMD the branch that it picked on CUDA. A macro whose value is tested
// becomes one of the runtime's, which presents a current toolkit and GPU.
#include "rules/rule.h"
#include "rules/shared/included.h"
#include "rules/shared/neutral_tests.h"
#include "rules/spelling.h"

#define ADVICE "Check that AMD should take the branch that it now takes, or test __HIPCC__ here."

// The oldest that the presented toolkit builds for.
enum { OLDEST_GENERATION = 750 };

// A test for one generation, or for a later one than is presented, may have picked either branch.
static void check_comparison(Changes *changes, const Use *use) {
  const Token *name = use->first;
  bool number_follows = token_in(name + 1, "== != < <= > >=") && name[2].kind == TOKEN_NUMBER;
  if (!number_follows && !(token_in(name - 1, "== != < <= > >=") && name[-2].kind == TOKEN_NUMBER))
    return;
  gint64 number = g_ascii_strtoll(name[number_follows ? 2 : -2].text, NULL, 0);
  gint64 presented = g_ascii_strtoll(ROW_GET(use->row, PRESENTS), NULL, 10);
  bool exact = token_in(name + (number_follows ? 1 : -1), "== !=");
  bool one_generation = exact && number >= OLDEST_GENERATION && ROW_GET(use->row, DEVICE_PASS);
  if (one_generation || (number > presented && presented >= 10))
    report(changes, range_of(name, name), SEVERITY_WARNING, "conditional", ADVICE,
           "'%s' counts as %s on AMD, whatever the CUDA build had", name->text,
           ROW_GET(use->row, PRESENTS));
}

// nvcc does not supply the driver's header, so its macros are undefined unless a file asks for it.
static bool may_include_driver(const Row *header) {
  return !in_list(header->library, "runtime device");
}

static bool lacks_driver_header(HeaderQuestion *driver, const Row *row) {
  return driver->unit->file->is_cuda_source && g_str_equal(row->library, "driver") &&
         !includes_wanted(driver);
}

static void port_test(const Unit *unit, Changes *changes, HeaderQuestion *driver, const Use *use) {
  const Row *row = use->row;
  Range range = range_of(use->first, use->last);
  Spelling spelling = spell_row(unit, row);
  bool presence = is_presence_test(use->first);
  const char *name = presence && ROW_GET(row, DEFINED) ? ROW_GET(row, DEFINED) : spelling.hip;
  if (!name && row->kind == KIND_MACRO)
    report(changes, range, SEVERITY_WARNING, "conditional", row->note,
           "'%s' is not defined on AMD, so this may pick another branch", row->cuda);
  if (!name || !is_identifier(name) || g_str_equal(name, row->cuda))
    return;
  if (presence && unit->settings->neutral) {
    neutral_presence_test(unit, changes, use, name);
  } else {
    edit(changes, range, ROW_GET(row, COMPILER) ? EDIT_MECHANICAL : EDIT_ADAPTED, "%s",
         presence ? name : spelling.name);
    note_spelt(unit, changes, use->first, row);
  }
  if (name == spelling.hip && is_runtime_name(name))
    need(changes, use->first, spelling.needs);
  if (unit->file->is_cuda_source && !ROW_GET(row, COMPILER) && !ROW_GET(row, DEVICE_PASS))
    need(changes, use->first, HIP_RUNTIME_HEADER);
  if (ROW_GET(row, PRESENTS) && lacks_driver_header(driver, row))
    report(changes, range, SEVERITY_WARNING, "conditional", ADVICE,
           "'%s' is defined on AMD, but on CUDA only if some header includes cuda.h", row->cuda);
  else if (ROW_GET(row, PRESENTS) && !presence)
    check_comparison(changes, use);
}

static bool is_ported(const Unit *unit, const Directive *directive) {
  return directive && directive->opens && !unit->branch_uses[directive->opens->index].as_written;
}

void rule_conditional(const Unit *unit, Changes *changes) {
  changes->reason =
      "AMD builds lack this macro, so the test sees a current CUDA toolkit and GPU instead.";
  HeaderQuestion driver = {.unit = unit, .wanted = may_include_driver};
  g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
  FOR_EACH (const Use, use, unit->uses) {
    if (use->binding != BOUND_TO_TOOLKIT || !is_ported(unit, use->first->directive))
      continue;
    guint findings = changes->findings->len;
    port_test(unit, changes, &driver, use);
    // Once for each macro, and not where no build comes.
    if (changes->findings->len > findings &&
        (unit_branch_use(unit, use->first)->dead || !g_hash_table_add(reported, (Row *)use->row)))
      g_array_set_size(changes->findings, findings);
  }
}
