// Gives each of the toolkit's names its HIP name, and notes the headers that it needs.
#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/neutral_tests.h"
#include "rules/shared/one_vendor.h"
#include "rules/spelling.h"

static EditClass class_of(const Use *use, const char *name) {
  if (ROW_GET(use->row, WARN))
    return EDIT_REVIEW;
  return is_runtime_name(name) || ROW_GET(use->row, ARGS) ? EDIT_ADAPTED : EDIT_MECHANICAL;
}

// What is left of `name` inside the namespace that the code reaches by an alias or by `using`.
static const char *within_namespace(const Unit *unit, const Use *use, const char *name) {
  const char *outer = use->unwritten ? spell_row(unit, use->unwritten).name : NULL;
  if (!outer || !g_str_has_prefix(name, outer) || !g_str_has_prefix(name + strlen(outer), "::"))
    return NULL;
  return name + strlen(outer) + 2;
}

static bool spells(const Token *first, const Token *last, const char *name) {
  for (; first <= last; name += strlen(first++->text))
    if (!g_str_has_prefix(name, first->text))
      return false;
  return !*name;
}

// On NVIDIA, C still needs it, and so does a pointer to a structure that no header has declared.
static void drop_tag(const Unit *unit, Changes *changes, const Token *tag) {
  changes->reason = "HIP's name is an alias, which takes no struct, union or enum before it.";
  if (unit->settings->neutral && (!unit->has_device_code || token_is(tag + 2, "*")))
    hide_from_amd(unit, changes, tag, tag);
  else
    drop_word(changes, tag);
}

static void rename_use(const Unit *unit, Changes *changes, const Use *use, const char *name) {
  const char *inner = within_namespace(unit, use, name);
  const Token *first = use->first + (inner && use->through_alias ? 2 : 0);
  if (inner || g_str_equal(name, use->row->cuda))
    name = inner ? inner : "";
  if (*name && !spells(first, use->last, name))
    edit(changes, range_of(first, use->last), class_of(use, spell_row(unit, use->row).hip), "%s",
         name);
  if (ROW_GET(use->row, TYPEDEF) && token_in(first - 1, "struct union enum") &&
      !token_is(use->last + 1, ";"))
    drop_tag(unit, changes, first - 1);
}

static void wrap_field(Changes *changes, const Use *use, const char *wrapper) {
  const Token *first = postfix_start(use->last);
  if (!first || token_is(use->last + 1, "=") ||
      (token_is(first - 1, "(") && token_is(first - 2, wrapper)))
    return;
  // The address of the field is that of the hardware's own answer.
  if (match(first, "(|,|= & ^"))
    return;
  surround(changes, range_of(first, use->last), ")", "%s(", wrapper);
}

// `struct CUstream_st;`, and a typedef of a pointer to it, are how a header does without CUDA's.
static bool declares_tag(const Use *use) {
  return match(use->first, "struct ^ $name ;") || match(use->first, "typedef|= struct ^ $name *");
}

void rule_identifiers(const Unit *unit, Changes *changes) {
  FOR_EACH (const Use, use, unit->uses) {
    Spelling spelling = spell_row(unit, use->row);
    bool in_condition = use->first->directive && use->first->directive->opens;
    if (use->binding != BOUND_TO_TOOLKIT || use->misfit || !spelling.name || in_condition ||
        neutral_setting(unit, changes, use))
      continue;
    changes->reason = row_reason(unit->settings, use->row);
    rename_use(unit, changes, use, spelling.name);
    if (is_code(use->first))
      note_spelt(unit, changes, use->first, use->row);
    if (spelling.wrap)
      wrap_field(changes, use, spelling.wrap);
    if (is_code(use->first) && !declares_tag(use))
      need(changes, use->first, spelling.needs);
  }
}
