#include "reader/launch.h"

static const Token *run_end(const Token *token, const char *brackets, guint *count) {
  for (*count = 0; token_in(token, brackets); token++)
    *count += strlen(token->text);
  return token;
}

static void close_at(const Token *end, Launch *launch) {
  const Token *first = end;
  guint count = 0;
  while (count < 3)
    count += strlen((--first)->text);
  launch->configuration.end = first;
  launch->close = (Range){first->offset + count - 3, end[-1].end};
  launch->after = end;
}

bool launch_read(const Token *token, Launch *launch) {
  if (token_in(token - 1, "< << operator") || !is_code(token))
    return false;
  guint count;
  const Token *inside = run_end(token, "< <<", &count);
  if (count != 3)
    return false;
  *launch = (Launch){.open = {token, inside}, .configuration.first = inside};
  for (token = inside; token->kind != TOKEN_END && !token_in(token, "; ) }");) {
    const Token *end = run_end(token, "> >>", &count);
    // Three that close nested templates in the configuration are followed by `::`.
    if (count >= 3 && !token_is(end, "::")) {
      close_at(end, launch);
      return true;
    }
    token = count ? end : token_after(token);
  }
  return false;
}
