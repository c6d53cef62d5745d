// Words that the standard asks for in templates. Only nvcc's own parser reads device code, and it
// does without them.
#include "mend/kinds/kinds.h"

// `step->scale<2>(v)`
void add_template(Proposal *proposal) {
  const Token *name = token_spelt(proposal, proposal->note, proposal->name);
  // Some releases point at the start of a qualified name.
  const Token *start = token_at(proposal, proposal->note->place);
  for (; !name && start && match(start, "$name|:: <...>? ::?"); start++)
    name = match(start, ":: ^ $name <") && token_is(start, proposal->name) ? start : NULL;
  if (name && token_in(name - 1, ". -> ::"))
    insert_before(proposal, name, "template ");
}

// `Traits<T>::Value v;`
void add_typename(Proposal *proposal) {
  FOR_EACH (const Note, note, proposal->error->notes) {
    if (note != proposal->note && !g_str_has_prefix(note->text, "expanded from "))
      continue;
    const Token *start = token_at(proposal, note->place);
    if (start && match(start, "::? $name <...>? ::")) {
      insert_before(proposal, start, "typename ");
      return;
    }
  }
}

void take_fix(Proposal *proposal) {
  const Error *error = proposal->error;
  const Token *token = token_at(proposal, error_head(error)->place);
  if (error->fix && token)
    replace(proposal, token, error->fix_range, error->fix);
}
