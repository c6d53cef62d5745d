// CUDA aligns vectors to 16 bytes at most, HIP to their size. So a 32-byte vector moves the other
// members of a structure, or pads its end.
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/shared/has_role.h"

static const Definition *member_at(const Unit *unit, const Token *token) {
  const Definition *member = lookup(unit, token);
  return member && member->name == token && member->kind == DEFINES_VARIABLE && member->type &&
                 !tokens_find(member->head, "static")
             ? member
             : NULL;
}

static bool is_wide_vector(const Unit *unit, const Definition *member) {
  return !member->is_pointer && type_size(unit, member->type) == 32 &&
         lookup_type_row(unit, member->type) && !token_is(member->name - 1, "&") &&
         !has_role(lookup_type(unit, member->type), ROLE(SELF_ALIGNED));
}

static void check_record(const Unit *unit, Changes *changes, const Token *brace) {
  const Definition *wide = NULL;
  bool has_others = false;
  for (const Token *token = brace + 1; token < brace->partner; token = token_after(token)) {
    const Definition *member = member_at(unit, token);
    if (member && !is_wide_vector(unit, member))
      has_others = true;
    else if (!wide)
      wide = member;
  }
  if (wide && has_others)
    report(changes, range_of(wide->name, wide->name), SEVERITY_WARNING, "member-alignment",
           "Check code that relies on the layout: files, messages, fixed offsets and sizes.",
           "'%s' is aligned to 32 bytes in HIP and to 16 in CUDA, so this structure's layout may "
           "change",
           lookup_type(unit, wide->type)->text);
}

static bool may_be_wide_vector(const Token *token) {
  return (strstr(token->text, "double4") || strstr(token->text, "long4")) && vector_length(token);
}

void rule_member_alignment(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = may_be_wide_vector}))
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    const Token *keyword = token->partner > token ? brace_keyword(token) : NULL;
    if (keyword && token_in(keyword, "struct class"))
      check_record(unit, changes, token);
  }
}
