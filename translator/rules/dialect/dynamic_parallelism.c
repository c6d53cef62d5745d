// Device code that calls what only the host has.
// - A launch or a call of the runtime API is dynamic parallelism, which AMD lacks: one finding.
// - nvcc drops such a function if no kernel calls it. clang does that only for one that is inline
//   and for both sides, so the function is made so.
#include "reader/launch.h"
#include "rules/rule.h"
#include "rules/shared/namesakes.h"

#define HOST_LIBRARY                                                                               \
  "exit fprintf sprintf snprintf puts fflush fopen rand srand drand48 calloc realloc strcpy "      \
  "strcmp strlen"

static bool needs_device_runtime(const Token *word) {
  Launch launch;
  const Row *row = word->entry ? word->entry->name : NULL;
  if (row && row->kind == KIND_FUNCTION)
    return g_str_equal(row->library, "runtime") && g_str_has_prefix(word->text, "cuda") &&
           token_is(word + 1, "(") && !token_in(word - 1, ". ->");
  const Token *close = token_is(word + 1, "<") ? template_close(word + 1) : NULL;
  return launch_at(word + 1, &launch) || (close && launch_at(close + 1, &launch));
}

static bool runs_on_device(const Unit *unit, const Token *token) {
  return unit_branch_use(unit, token)->taken[BUILD_AMD_DEVICE] != NO;
}

// Overloads are not told apart, so all must agree.
static bool all_run_in(const Unit *unit, const Definition *last, guint wanted) {
  FOR_EACH_NAMESAKE (function, last) {
    guint spaces = spaces_in(unit, function->head) & ~(guint)SPACE_ON_DEMAND;
    if (function->kind != DEFINES_FUNCTION || (spaces == SPACE_HOST ? 0 : spaces) != wanted)
      return false;
  }
  return true;
}

// The token of the body at which it launches or calls the API, itself or through what it calls.
static const Token *first_device_runtime_use(Search *search, Tokens body) {
  const Unit *unit = search->unit;
  FOR_EACH_IN (token, body) {
    const Token *found = runs_on_device(unit, token) ? search_at(search, token) : NULL;
    if (!found || (found->entry && lookup(unit, found)))
      continue;
    const Definition *holder = found == token ? NULL : lookup_owner(found);
    if (!holder || all_run_in(unit, holder, SPACE_DEVICE) ||
        (holder == lookup(unit, token) && !holder->earlier && holder->kind == DEFINES_MACRO))
      return token;
  }
  return NULL;
}

static bool is_host_only(const Unit *unit, const Token *word) {
  if (token_in(word, "throw cout cerr"))
    return true;
  if (!token_is(word + 1, "(") || !token_is_name(word) || token_in(word - 1, ". ->"))
    return false;
  const Definition *function = lookup(unit, word);
  if (!function)
    return token_in(word, HOST_LIBRARY) || needs_device_runtime(word);
  return !word->entry && function->type && all_run_in(unit, function, 0);
}

static bool calls_host(const Unit *unit, Tokens body) {
  FOR_EACH_IN (token, body)
    if (token->kind == TOKEN_WORD && runs_on_device(unit, token) && is_host_only(unit, token))
      return true;
  return false;
}

static void qualify(Changes *changes, const Signature *signature, const char *word) {
  const Token *device = tokens_find((Tokens){signature->specifiers, signature->name}, "__device__");
  edit(changes, range_at((device ? device : signature->specifiers)->offset), EDIT_ADAPTED, "%s ",
       word);
}

static bool lies_in_any(GHashTable *branches, const Token *token) {
  for (const Branch *branch = token->branch; branch; branch = branch->parent)
    if (g_hash_table_contains(branches, branch))
      return true;
  return false;
}

void rule_dynamic_parallelism(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  changes->reason = "nvcc drops a device function that no kernel calls; clang does so only if it "
                    "is inline and for both sides.";
  g_auto(Search) search = {.unit = unit, .wanted = needs_device_runtime};
  const GArray *signatures = signatures_find(unit->file);
  g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL); // of Branch
  FOR_EACH (const Signature, function, signatures) {
    guint spaces = has_body(function) ? signature_spaces(unit, function) : 0;
    Tokens body = inside(function->end);
    if ((spaces & SPACE_ANY) == (SPACE_HOST | SPACE_DEVICE)) {
      if (!(spaces & SPACE_ON_DEMAND) && calls_host(unit, body)) {
        need(changes, function->name, "cuport/qualifiers.h");
        qualify(changes, function, "CUPORT_IF_CALLED");
      }
      continue;
    }
    const Token *use =
        spaces & (SPACE_DEVICE | SPACE_GLOBAL) ? first_device_runtime_use(&search, body) : NULL;
    if (!use || lies_in_any(reported, use))
      continue;
    if ((spaces & SPACE_ON_DEMAND) && !(spaces & SPACE_GLOBAL) &&
        !may_have_prototype(unit, function)) {
      qualify(changes, function, "__host__");
      continue;
    }
    g_hash_table_add(reported, (Branch *)use->branch);
    report(changes, range_of(use, use), SEVERITY_ERROR, "dynamic-parallelism",
           "Have the kernel write its work to a list in memory, and launch the next kernel from "
           "the host; or call the child's body as a __device__ function.",
           "device code launches kernels or calls the runtime API, which AMD GPUs cannot do");
  }
}
