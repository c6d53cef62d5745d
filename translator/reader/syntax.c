#include "reader/syntax.h"

// How far to look for the other end of a template argument list.
enum { TEMPLATE_REACH = 256 };

bool token_is_listed(const Token *token, const char *list) {
  const char *text = token->text;
  for (const char *at = list; *text && (at = strchr(at, *text)); at++) {
    if (at > list && at[-1] != ' ')
      continue;
    size_t same = 1;
    while (text[same] && text[same] == at[same] && at[same] != ' ')
      same++;
    if (!text[same] && (!at[same] || at[same] == ' '))
      return true;
  }
  return false;
}

bool token_is_name(const Token *token) {
  return token->kind == TOKEN_WORD &&
         !token_in(token, "return case else do if while for switch goto sizeof new delete throw "
                          "and or not co_return co_yield co_await operator defined");
}

const Token *token_after(const Token *token) {
  return (token->partner && token->partner > token ? token->partner : token) + 1;
}

const Token *token_before(const Token *token) {
  const Token *before = token - 1;
  return before->partner && before->partner < before ? before->partner : before;
}

static bool ends_template_search(const Token *token) {
  return token->kind == TOKEN_END || token_in(token, "; { } || ? <<");
}

const Token *template_close(const Token *open) {
  if (!token_is(open, "<") || open[-1].kind != TOKEN_WORD)
    return NULL;
  int depth = 0, steps = 0;
  for (const Token *token = open; steps++ < TEMPLATE_REACH; token = token_after(token)) {
    if (ends_template_search(token) || token_in(token, ") ]"))
      return NULL;
    depth += token_is(token, "<") - token_is(token, ">") - 2 * token_is(token, ">>");
    if (depth <= 0)
      return token;
  }
  return NULL;
}

const Token *template_open(const Token *close) {
  int depth = 0, steps = 0;
  for (const Token *token = close; steps++ < TEMPLATE_REACH; token = token_before(token)) {
    if (token->kind == TOKEN_END || token == close->parent || token_in(token, "; {"))
      return NULL;
    depth += token_is(token, ">") + 2 * token_is(token, ">>") - token_is(token, "<");
    if (depth <= 0)
      return token != close && token[-1].kind == TOKEN_WORD ? token : NULL;
  }
  return NULL;
}

// In `f(a < b, c > d)` an operand follows the `>`; after template arguments none does.
static const Token *skip_piece(const Token *token, const Token *end) {
  const Token *close = template_close(token);
  bool is_template = close && close < end && close[1].kind != TOKEN_NUMBER &&
                     (close[1].kind != TOKEN_WORD || close + 1 == end);
  return is_template ? close + 1 : token_after(token);
}

GArray *split_at_commas(Tokens tokens) {
  GArray *pieces = NEW_ARRAY(Tokens);
  const Token *first = tokens.first;
  for (const Token *token = first; token < tokens.end; token = skip_piece(token, tokens.end))
    if (token_is(token, ",")) {
      g_array_append_val(pieces, ((Tokens){first, token}));
      first = token + 1;
    }
  if (tokens.first < tokens.end)
    g_array_append_val(pieces, ((Tokens){first, tokens.end}));
  return pieces;
}

GArray *call_arguments(const Token *name) {
  const Token *close = template_close(name + 1);
  const Token *open = close ? close + 1 : name + 1;
  if (!token_is(open, "(") || !open->partner)
    return NULL;
  return split_at_commas((Tokens){open + 1, open->partner});
}

// The start of the name, call, subscript or parenthesised expression that ends at `last`.
static const Token *operand_start(const Token *last) {
  const Token *start = NULL;
  while (token_in(last, ") ]") && last->partner && !token_in(last->partner - 1, "if while for") &&
         !(last->directive && last + 1 == last->directive->body)) {
    start = last->partner;
    last = start - 1;
  }
  if (last->directive && last->directive->body && last < last->directive->body)
    return start;
  const Token *open = token_in(last, "> >>") ? template_open(last) : NULL;
  if (open)
    last = open - 1;
  return token_is_name(last) || last->kind == TOKEN_NUMBER ? last : start;
}

const Token *postfix_start(const Token *last) {
  const Token *start = operand_start(last);
  while (start) {
    const Token *joint = token_is(start - 1, "template") ? start - 2 : start - 1;
    if (!token_in(joint, ". -> :: ##"))
      break;
    const Token *earlier = operand_start(joint - 1);
    if (!earlier)
      return token_is(joint, "::") ? joint : NULL;
    start = earlier;
  }
  return start;
}

const Token *statement_start(const Token *token) {
  const Token *body = token->directive ? token->directive->body : NULL;
  while (token[-1].kind != TOKEN_END && token != body && !token_in(token - 1, "; { } ( ["))
    token = token_before(token);
  return token;
}

const Token *brace_keyword(const Token *brace) {
  if (!token_is(brace, "{") || token_in(brace - 1, ") = , ( { ; }"))
    return NULL;
  if (brace[-1].kind == TOKEN_STRING)
    return brace - 2;
  const Token *keyword = NULL;
  for (const Token *token = statement_start(brace); token < brace; token = token_after(token)) {
    if (token_is(token, "template") && template_close(token + 1))
      token = template_close(token + 1);
    else if (!keyword && token_in(token, "namespace struct class union enum"))
      keyword = token;
  }
  return keyword;
}

bool is_macro_parameter(const Token *token) {
  const Directive *directive = token->directive;
  if (!directive || !directive->body)
    return false;
  for (const Token *parameter = directive->operand + 1; parameter < directive->body; parameter++)
    if (token_is(parameter, token->text))
      return token != directive->operand;
  return false;
}

bool is_code(const Token *token) {
  return !token->directive || (token->directive->body && token >= token->directive->body);
}

bool is_presence_test(const Token *token) {
  return token->directive && (token_in(token - 1, "defined ifdef ifndef elifdef elifndef") ||
                              (token_is(token - 1, "(") && token_is(token - 2, "defined")));
}
