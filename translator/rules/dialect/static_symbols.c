// Under separate compilation clang gives a `static __constant__` variable a new name once host code
// names it, as for cudaMemcpyToSymbol. The kernels above that point keep the old name, and do not
// link. So the host is made to name it straight after its declaration.
#include "base/file_kinds.h"
#include "reader/scopes.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"
#include "rules/shared/own_mark.h"

#define MARK "CUPORT_HOST_USES"

static bool is_internal(const Definition *variable, Tokens head) {
  bool is_unnamed = false;
  for (const Token *brace = variable->name->parent; brace; brace = brace->parent)
    is_unnamed |= token_is(brace - 1, "namespace");
  return !tokens_find(head, "extern inline") &&
         (is_unnamed || tokens_find(head, "static const constexpr"));
}

static bool is_static_symbol(const Definition *variable) {
  if (!variable || variable->kind != DEFINES_VARIABLE || variable->owner)
    return false;
  Tokens head = {statement_start(variable->name), variable->name};
  return tokens_find(head, "__constant__ __device__") && is_internal(variable, head) &&
         !tokens_find(head, "__managed__ __shared__ template") &&
         !scope_of(variable->name).is_class;
}

// An includer may name a header's variable, and has no reason to name a constant.
static bool is_open_to_includers(const Unit *unit, const Token *name) {
  return !has_suffix_in(unit->source->path, "cu hip") &&
         !tokens_find((Tokens){statement_start(name), name}, "const constexpr");
}

// A macro may serve either side.
static bool may_be_named_late_by_host(const Unit *unit, Occurrences *words, const Token *name) {
  bool device_came_first = false;
  for (const Token *mention = name; (mention = occurrence_after(words, mention));) {
    if (match(mention, MARK " ( ^"))
      return false;
    const Definition *owner = lookup_owner(mention);
    if (owner && device_came_first &&
        (owner->kind == DEFINES_MACRO || !may_run_on_device(unit, owner)))
      return true;
    device_came_first |= may_run_on_device(unit, owner);
  }
  return is_open_to_includers(unit, name);
}

void rule_static_symbols(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  changes->reason = "With -fgpu-rdc, kernels link to a static variable that the host names only if "
                    "the host names it first.";
  g_auto(Occurrences) words = {.source = unit->source};
  FOR_EACH (const Use, use, unit->uses) {
    const Token *keyword = use->first;
    if (!token_in(keyword, "__constant__ __device__") || keyword->directive)
      continue;
    const Token *end = keyword + 1;
    while (end->kind != TOKEN_END && !token_in(end, "; } __constant__ __device__") &&
           !match(end, ") ^ {"))
      end = token_after(end);
    if (!token_is(end, ";") || !project_is_separable(unit->project, unit->file))
      continue;
    for (const Token *name = keyword + 1; name < end; name = token_after(name))
      if (is_static_symbol(definitions_at(file_definitions(unit->file), name)) &&
          may_be_named_late_by_host(unit, &words, name)) {
        edit(changes, range_at(end->end), EDIT_ADAPTED, " " MARK "(%s)", name->text);
        need(changes, name, MARK_PART);
      }
  }
}
