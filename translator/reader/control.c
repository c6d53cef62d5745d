#include "reader/control.h"

static const Token *semicolon_from(const Token *token) {
  while (token->kind != TOKEN_END && !token_in(token, "; } )"))
    token = token_after(token);
  return token;
}

static const Token *header_of(const Token *keyword) {
  if (keyword->kind != TOKEN_WORD || !token_in(keyword, "if while for switch"))
    return NULL;
  const Token *open = keyword + 1 + token_is(keyword + 1, "constexpr");
  return token_is(open, "(") && open->partner ? open : NULL;
}

// Counts the open `if`s instead of recursing, since a chain of `else if` may be very long.
const Token *statement_end(const Token *token) {
  for (int open_ifs = 0;; open_ifs--, token++) {
    for (; header_of(token) || token_is(token, "do");
         token = header_of(token) ? token_after(header_of(token)) : token + 1)
      open_ifs += token_is(token, "if");
    bool ends_do = token_is(token - 1, "do");
    if (token_is(token, "{") && !ends_do) {
      token = token_after(token);
    } else {
      token = semicolon_from(token);
      token += token_is(token, ";");
    }
    if (open_ifs == 0 || !token_is(token, "else"))
      return token;
  }
}

static bool ends_do_loop(const Token *keyword) {
  return token_is(keyword, "while") && token_is(keyword - 1, "}") &&
         token_is(token_before(keyword) - 1, "do");
}

static bool do_loop_at(const Token *token, Control *control) {
  const Token *end = token_is(token + 1, "{") ? token_after(token + 1) : semicolon_from(token);
  end += token_is(end, ";");
  if (!token_is(end, "while") || !header_of(end))
    return false;
  *control = (Control){token, inside(end + 1), inside(end + 1), {token + 1, end}, NULL};
  return true;
}

bool control_at(const Token *token, Control *control) {
  if (token_is(token, "do"))
    return do_loop_at(token, control);
  const Token *open = header_of(token);
  if (!open || ends_do_loop(token) || !is_code(token))
    return false;
  Tokens body = {open->partner + 1, statement_end(open->partner + 1)};
  *control = (Control){token, inside(open), inside(open), body, NULL};
  const Token *first = semicolon_from(open + 1);
  if (token_is(token, "for") && token_is(first, ";"))
    control->condition = (Tokens){first + 1, semicolon_from(first + 1)};
  if (token_is(token, "if") && token_is(body.end, "else"))
    control->otherwise = body.end + 1;
  return true;
}
