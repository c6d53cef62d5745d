// nvcc takes a static member for a constant even through an object that is none:
//
//   fill<model->width>(v)
#include "mend/kinds/kinds.h"

// The template's arguments, or else the rest of the expression or the declarator.
static Tokens constant_at(const Token *token) {
  const Token *after = match(token, "$name <...>");
  if (after)
    return (Tokens){token + 1, after};
  after = match(token, "$name [...]");
  if (after)
    return (Tokens){token + 1, after_subscripts(token)};
  return (Tokens){token, expression_end(token)};
}

// The object was not evaluated, or nvcc would not have had a constant. A member that is not static
// cannot be reached through the type, so the compiler refuses a wrong guess.
void reach_through_type(Proposal *proposal) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  if (!token)
    return;
  Tokens constant = constant_at(token);
  FOR_EACH_IN (joint, constant) {
    const Token *object = match(joint, ".|-> $name !.|->") ? postfix_start(joint - 1) : NULL;
    if (!object || object < constant.first)
      continue;
    insert_before(proposal, object,
                  token_is(joint, ".") ? "std::remove_reference<decltype("
                                       : "std::remove_reference<decltype(*");
    replace(proposal, joint, range_of(joint, joint), ")>::type::");
  }
}
