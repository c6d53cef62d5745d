#include "rules/shared/elementwise.h"

static const char *const members[] = {"x", "y", "z", "w"};

// Each of these returns what follows its pattern, or NULL; and passes a NULL on.
static const Token *past(const Token *token, const char *text) {
  return token && token_is(token, text) ? token + 1 : NULL;
}

static const Token *past_operand(const Token *token, Operand operand, guint member) {
  token = past(token, operand.name->text);
  return operand.length ? past(past(token, "."), members[member]) : token;
}

static const Token *past_operation(const Token *token, Operand left, const char *symbol,
                                   Operand right, guint member) {
  const Token *end = past_operand(past(past_operand(token, left, member), symbol), right, member);
  if (end || !in_list(symbol, "+ *"))
    return end;
  return past_operand(past(past_operand(token, right, member), symbol), left, member);
}

static const Token *past_assignments(const Token *token, Operand left, const char *symbol,
                                     Operand right) {
  for (guint member = 0; member < left.length; member++)
    token = past(past_operation(token, left, symbol, right, member), ";");
  const Token *returned = past(past(past(token, "return"), left.name->text), ";");
  return returned ? returned : token;
}

static const Token *past_return(const Token *token, Operand left, const char *symbol,
                                Operand right) {
  token = past(token, "return");
  if (token && g_str_has_prefix(token->text, "make_"))
    token++;
  if (!token || !token_in(token, "( {"))
    return NULL;
  const Token *close = token->partner;
  for (guint member = 0; token && member < MAX(left.length, right.length); member++)
    token = past_operation(member ? past(token, ",") : token + 1, left, symbol, right, member);
  return close && token == close ? past(close + 1, ";") : NULL;
}

bool is_elementwise(const Signature *signature, Operand left, Operand right) {
  if (!has_body(signature) || !left.name || !right.name)
    return false;
  const char *symbol = signature->name[1].text;
  const Token *body = signature->end + 1;
  const Token *end = g_str_has_suffix(symbol, "=") ? past_assignments(body, left, symbol, right)
                                                   : past_return(body, left, symbol, right);
  return end && end == signature->end->partner;
}
