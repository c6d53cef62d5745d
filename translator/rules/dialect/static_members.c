// nvcc takes a static member for a constant even through a reference or a pointer that is none:
//
//   constexpr float step = 1.f / model.WIDTH;
//
// Its type names the same member, and clang takes that.
#include "reader/match.h"
#include "rules/hazards/operands.h"
#include "rules/rule.h"

static bool is_always_static(const Unit *unit, const Token *name) {
  bool found = false;
  FOR_EACH_POINTER (const File, file, unit->files)
    for (const Definition *each = file_defines(file, name); each; each = each->earlier) {
      if (each->kind != DEFINES_VARIABLE || !tokens_find(each->head, "static"))
        return false;
      found = true;
    }
  return found;
}

static void reach_through_types(const Unit *unit, Changes *changes, Tokens value) {
  FOR_EACH_IN (joint, value) {
    const Definition *object =
        match(joint, "!.|->|:: $name ^ .|-> $name") ? lookup(unit, joint - 1) : NULL;
    if (!object || object->kind != DEFINES_VARIABLE || !object->owner ||
        !token_in(object->name - 1, "& && *") || tokens_find(object->head, "constexpr") ||
        !is_always_static(unit, joint + 1))
      continue;
    need(changes, joint, "type_traits");
    edit(changes, range_at(joint[-1].offset), EDIT_ADAPTED, "std::remove_reference<decltype(%s",
         token_is(joint, ".") ? "" : "*");
    edit(changes, range_of(joint, joint), EDIT_ADAPTED, ")>::type::");
    changes_close(changes, range_of(joint, joint));
  }
}

void rule_static_members(const Unit *unit, Changes *changes) {
  const Source *source = unit->source;
  if (!unit->has_device_code ||
      !memmem(source->text, source->size, "constexpr", strlen("constexpr")))
    return;
  changes->reason = "clang takes a static member as a constant only through its type.";
  FOR_EACH_TOKEN (token, source) {
    const Token *value = *token->text == 'c' && !token->directive
                             ? match(token, "constexpr $name ::? $name? $name? $name? =")
                             : NULL;
    if (value && is_ported_code(unit, token))
      reach_through_types(unit, changes, (Tokens){value, expression_end(value)});
  }
}
