// nvcc lets device code call std::array's `at`, and clang refuses it since it throws. The runtime's
// function calls `at` on any other type.
#include "reader/match.h"
#include "rules/hazards/operands.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static bool mentions_array(const Definition *variable) {
  return variable && variable->kind == DEFINES_VARIABLE &&
         (tokens_find(variable->head, "array") || tokens_find(variable->body, "array"));
}

static bool may_be_array(const Unit *unit, const Token *name) {
  if (!token_in(name - 1, ". ->"))
    return mentions_array(lookup(unit, name));
  FOR_EACH_POINTER (const File, file, unit->files)
    for (const Definition *member = file_defines(file, name); member; member = member->earlier)
      if (mentions_array(member))
        return true;
  return false;
}

void rule_array_at(const Unit *unit, Changes *changes) {
  const Source *source = unit->source;
  if (!unit->has_device_code || !memmem(source->text, source->size, ".at", strlen(".at")))
    return;
  changes->reason = "std::array's at() throws, which clang refuses in device code.";
  FOR_EACH_TOKEN (dot, source) {
    if (*dot->text != '.' || !match(dot, "$name ^ . at (...)") || dot->directive ||
        !is_ported_code(unit, dot) || !may_be_array(unit, dot - 1))
      continue;
    const Definition *owner = lookup_owner(dot);
    const Token *object = postfix_start(dot - 1), *open = dot + 2;
    if (!owner || !may_run_on_device(unit, owner) || !object || object->branch != open->branch ||
        expression_end(open + 1) != open->partner || token_in(open + 1, ") {"))
      continue;
    need(changes, dot, "cuport/array_at.h");
    edit(changes, range_at(object->offset), EDIT_ADAPTED, "cuport::at(");
    edit(changes, range_of(dot, dot + 1), EDIT_ADAPTED, ",");
    edit(changes, range_of(open, open), EDIT_ADAPTED, " ");
  }
}
