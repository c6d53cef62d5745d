// Forms that the standard forbids. Only nvcc's own parser reads device code, and it lets them pass.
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
    if (note != proposal->note && !is_expansion(note))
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

// `rows[i] > 0`, where the default port had no type to go by. `p >= 0` and `p < 0` are constants.
void compare_with_null(Proposal *proposal) {
  const Token *symbol = token_at(proposal, proposal->note->place);
  if (!symbol || symbol->directive)
    return;
  if (match(symbol, "> 0|NULL") || match(symbol, "0|NULL ^ <"))
    replace(proposal, symbol, range_of(symbol, symbol), "!=");
  else if (match(symbol, "<= 0|NULL") || match(symbol, "0|NULL ^ >="))
    replace(proposal, symbol, range_of(symbol, symbol), "==");
}

// `case 0: int count = 0; ... case 1: count = 1;`. A jump may pass a variable that is only
// assigned.
void assign_after_declaring(Proposal *proposal) {
  const Token *name = token_at(proposal, proposal->note->place), *value;
  if (!name || !match(name, "$name @ = !{", &value) || !token_is(expression_end(value), ";") ||
      tokens_find((Tokens){statement_start(name), name}, "const constexpr auto & && static ,"))
    return;
  // The copy of the name would keep its old spelling.
  const Renames *renames = proposal->drafts->written->renames;
  proposal->is_barred |= renames_concern(renames, name->text, strlen(name->text));
  g_autofree char *text = g_strconcat("; ", name->text, NULL);
  insert_after(proposal, name, text);
}
