#include "rules/hazards/operands.h"

// In tokens. They keep long lists linear, and end names that are defined by each other.
enum { LONGEST_PRINT = 400, LONGEST_TRACE = 400 };

bool same_value(const Unit *unit, Tokens one, Tokens other) {
  gint64 first, second;
  if (lookup_value(unit, one, &first) && lookup_value(unit, other, &second))
    return (guint32)first == (guint32)second;
  for (; one.first < one.end && other.first < other.end; one.first++, other.first++)
    if (!token_is(one.first, other.first->text))
      return false;
  return one.first == one.end && other.first == other.end;
}

Tokens traced_value(const Unit *unit, Tokens expression) {
  for (int depth = 0; depth < LOOKUP_DEPTH && expression.first < expression.end; depth++) {
    const Token *first = expression.first;
    if (token_after(first) != expression.end)
      break;
    const Definition *name = lookup(unit, first);
    Tokens value =
        token_in(first, "( {") ? inside(first)
        : is_local(name)       ? last_value(name, first)
        : name && !name->parameters && name->kind != DEFINES_RECORD && !resolve(unit, first).rival
            ? name->body
            : (Tokens){0};
    if (value.first == value.end)
      break;
    expression = value;
  }
  return expression;
}

typedef struct {
  const Unit *unit;
  bool (*wanted)(const Token *word, const void *data);
  const void *data;
  int tokens_left;
} Trace;

static bool trace_finds(Trace *trace, Tokens tokens) {
  for (const Token *token = tokens.first; token < tokens.end && trace->tokens_left-- > 0; token++) {
    if (trace->wanted(token, trace->data))
      return true;
    const Definition *name = lookup(trace->unit, token);
    if (!name || name->name == token || name->kind == DEFINES_RECORD)
      continue;
    Tokens value = is_local(name) ? last_value(name, token) : name->body;
    if (trace_finds(trace, name->head) ||
        (name->kind != DEFINES_FUNCTION && trace_finds(trace, value)))
      return true;
  }
  return false;
}

bool comes_from(const Unit *unit, Tokens expression,
                bool (*wanted)(const Token *word, const void *data), const void *data) {
  return trace_finds(&(Trace){unit, wanted, data, LONGEST_TRACE}, expression);
}

Tokens cast_operand(const Token *type) {
  const Token *first = type, *operand;
  while (token_in(first - 1, "unsigned signed long const") && is_code(first - 1))
    first--;
  while (match(first, "$name :: ^"))
    first -= 2;
  if (match(first, "static_cast|reinterpret_cast < ^") && match(type + 1, "> @ (...)", &operand))
    return inside(operand);
  if (match(first, "!$name ( ^") && !match(first, "sizeof|if|while|switch ( ^") &&
      match(type + 1, ") @ $name|$number|(|*|&|-", &operand))
    return (Tokens){operand, operand_end(operand + token_is(operand, "-"))};
  if (match(type, "!operator ^ $any @ ( !*", &operand))
    return inside(operand);
  return (Tokens){0};
}

// A format, or the start of a stream's output, stands before the token in the same brackets.
static bool follows_text(const Token *token) {
  bool is_argument = false;
  for (int steps = 0; steps < LONGEST_PRINT && !match(token, "$end|;|{|}|(|[ ^"); steps++) {
    token = token_before(token);
    is_argument |= token_is(token, ",");
    if (!is_argument && match(token, "!$number ^ <<") && !match(token, "<|<< ^") &&
        !match(token, "<< <"))
      return true;
    // `sprintf(option, "-arch=compute_%d", major)` builds a compiler's option.
    if (is_argument && token->kind == TOKEN_STRING && strpbrk(token->text, "%{"))
      return !strstr(token->text, "-arch") && !strstr(token->text, "-gpu-");
  }
  return false;
}

bool is_printed(const Token *token) {
  for (; !follows_text(token); token = token->parent) {
    // Out of a cast or a group, but not out of a call, which may act on the value.
    if (!token->parent || !token_is(token->parent, "("))
      return false;
    if (match(token->parent, "$name ^") && !match(token->parent, "int|unsigned ^"))
      return match(token->parent, "to_string|exit ^");
  }
  return true;
}
