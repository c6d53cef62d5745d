#include "rules/hazards/nest.h"

void nest_clear(Nest *nest) { g_clear_pointer(&nest->open, g_array_unref); }

static const Enclosure *innermost(const Nest *nest) {
  return nest->open->len ? &g_array_index(nest->open, Enclosure, nest->open->len - 1) : NULL;
}

// A chain of `else if` has one end, which is sought once.
static const Token *end_of(const Nest *nest, const Control *control) {
  const Enclosure *outer = innermost(nest);
  if (!control->otherwise)
    return control->body.end;
  return outer && outer->control.otherwise == control->keyword ? outer->end
                                                               : statement_end(control->otherwise);
}

static void read_up_to(Nest *nest, const Token *token) {
  while (nest->read < token) {
    const Token *at = nest->read;
    Enclosure found;
    if (!control_at(at, &found.control)) {
      nest->read = token_after(at) <= token ? token_after(at) : at + 1;
      continue;
    }
    if (token < found.control.body.first)
      return;
    found.end = end_of(nest, &found.control);
    if (token < found.end)
      g_array_append_val(nest->open, found);
    nest->read = token < found.end ? found.control.body.first : MAX(at + 1, found.end);
  }
}

const GArray *nest_around(Nest *nest, const Definition *owner, const Token *token) {
  if (owner != nest->owner || token < nest->asked) {
    nest_clear(nest);
    *nest = (Nest){owner, .read = owner->body.first, .open = NEW_ARRAY(Enclosure)};
  }
  nest->asked = token;
  for (const Enclosure *last; (last = innermost(nest)) && last->end <= token;) {
    nest->read = MAX(nest->read, last->end);
    g_array_set_size(nest->open, nest->open->len - 1);
  }
  read_up_to(nest, token);
  return nest->open;
}
