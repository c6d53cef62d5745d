#include "reader/condition.h"

#include "reader/syntax.h"

typedef struct {
  bool known;
  gint64 value;
} Value;

typedef struct {
  const Token *token;
  MacroLookup lookup;
  void *context;
} Parser;

static const Value unknown;

static Value of_truth(Truth truth) { return (Value){truth != MAYBE, truth == YES}; }
static Truth truth_of(Value value) { return !value.known ? MAYBE : value.value ? YES : NO; }

static Value binary(Parser *parser, int lowest_precedence);

static Value presence(Parser *parser) {
  const Token *name = parser->token + token_is(parser->token, "(");
  if (name->kind != TOKEN_WORD)
    return unknown;
  parser->token = token_after(parser->token);
  return of_truth(parser->lookup(name, parser->context).defined);
}

static Value primary(Parser *parser, const Token *token) {
  if (token->kind == TOKEN_NUMBER)
    return (Value){true, g_ascii_strtoll(token->text, NULL, 0)};
  if (token_is(token, "defined"))
    return presence(parser);
  if (token_is(token, "(") && token->partner) {
    Value inner = binary(parser, 1);
    bool whole = parser->token == token->partner;
    parser->token = token->partner + 1;
    return whole ? inner : unknown;
  }
  if (token->kind != TOKEN_WORD)
    return unknown;
  if (token_is(parser->token, "(")) {
    parser->token = token_after(parser->token);
    return unknown;
  }
  MacroValue macro = parser->lookup(token, parser->context);
  return macro.defined == NO ? (Value){true, 0} : (Value){macro.known, macro.value};
}

static Value unary(Parser *parser) {
  bool negated = false, logical = false;
  for (; token_is(parser->token, "!"); parser->token++)
    negated = !negated, logical = true;
  if (parser->token->kind == TOKEN_END)
    return unknown;
  Value value = primary(parser, parser->token++);
  return logical ? (Value){value.known, (value.value != 0) != negated} : value;
}

// 0 for anything else, which ends the expression and leaves it unknown.
static int precedence(const Token *token) {
  static const char *const levels[] = {"||", "&&", "== !=", "< > <= >=", "+ -", "* /"};
  for (size_t level = 0; level < G_N_ELEMENTS(levels); level++)
    if (token_in(token, levels[level]))
      return (int)level + 1;
  return 0;
}

static Value apply(const Token *operation, Value left, Value right) {
  if (token_is(operation, "||"))
    return of_truth(MAX(truth_of(left), truth_of(right)));
  if (token_is(operation, "&&"))
    return of_truth(MIN(truth_of(left), truth_of(right)));
  gint64 a = left.value, b = right.value, result = 0;
  bool known = left.known && right.known, or_equal = operation->text[1] == '=' && a == b;
  switch (*operation->text) {
  case '+':
    known &= !__builtin_add_overflow(a, b, &result);
    return (Value){known, result};
  case '-':
    known &= !__builtin_sub_overflow(a, b, &result);
    return (Value){known, result};
  case '*':
    known &= !__builtin_mul_overflow(a, b, &result);
    return (Value){known, result};
  case '/':
    return b > 0 ? (Value){known, a / b} : unknown;
  case '<':
    return (Value){known, a < b || or_equal};
  case '>':
    return (Value){known, a > b || or_equal};
  default:
    return (Value){known, (a == b) == (*operation->text == '=')};
  }
}

static Value binary(Parser *parser, int lowest_precedence) {
  Value left = unary(parser);
  for (int level; (level = precedence(parser->token)) >= lowest_precedence;) {
    const Token *operation = parser->token++;
    left = apply(operation, left, binary(parser, level + 1));
  }
  return left;
}

Truth condition_evaluate(const Directive *directive, MacroLookup lookup, void *context) {
  Parser parser = {directive->operand, lookup, context};
  const Token *keyword = directive->hash + 1;
  if (directive->kind == DIRECTIVE_ELSE)
    return YES;
  if (token_in(keyword, "ifdef elifdef"))
    return truth_of(presence(&parser));
  if (token_in(keyword, "ifndef elifndef"))
    return YES - truth_of(presence(&parser));
  Value value = binary(&parser, 1);
  return parser.token->kind == TOKEN_END ? truth_of(value) : MAYBE;
}
