#include "reader/match.h"

enum { MOST_MARKS = 16, FORWARDS = 1, BACKWARDS = -1 };

typedef struct {
  const char *text, *end;
} Item;

static bool item_is(Item item, const char *text) {
  size_t length = item.end - item.text;
  return *item.text == *text && strncmp(item.text, text, length) == 0 && !text[length];
}

static bool is_of_class(const Token *token, Item class) {
  return item_is(class, "$name")     ? token_is_name(token)
         : item_is(class, "$number") ? token->kind == TOKEN_NUMBER
         : item_is(class, "$string") ? token->kind == TOKEN_STRING
         : item_is(class, "$any")    ? token->kind != TOKEN_END
         : item_is(class, "$end")    ? token->kind == TOKEN_END
         : item_is(class, "$or")     ? token_is(token, "|")
         : item_is(class, "$oror")   ? token_is(token, "||")
                                     : item_is(class, "$xor") && token_is(token, "^");
}

// The other end of the group that the token opens or, going backwards, closes.
static const Token *across_group(const Token *token, Item group, int direction) {
  if (*token->text != (direction == FORWARDS ? *group.text : group.end[-1]))
    return NULL;
  if (*group.text != '<')
    return token->partner;
  return direction == FORWARDS ? template_close(token) : template_open(token);
}

// The last token that one of the alternatives takes, or NULL.
static const Token *take(const Token *token, Item item, int direction) {
  for (Item choice = {item.text, item.text}; choice.text < item.end; choice.text = ++choice.end) {
    while (choice.end < item.end && *choice.end != '|')
      choice.end++;
    if (choice.end - choice.text == 5 && strncmp(choice.text + 1, "...", 3) == 0) {
      const Token *last = across_group(token, choice, direction);
      if (last)
        return last;
    } else if (*choice.text == '$' ? is_of_class(token, choice) : item_is(choice, token->text)) {
      return token;
    }
  }
  return NULL;
}

// The token at which matching goes on, or NULL. It never passes the edge of a run.
static const Token *step(const Token *token, Item item, int direction) {
  bool is_long = item.end - item.text > 1;
  bool is_optional = is_long && item.end[-1] == '?' && item.end[-2] != '|';
  bool is_negated = is_long && *item.text == '!' && !strchr("=|?", item.text[1]);
  const Token *last =
      take(token, (Item){item.text + is_negated, item.end - is_optional}, direction);
  if (is_negated)
    last = last ? NULL : token;
  if (!last)
    return is_optional ? token : NULL;
  return last->kind == TOKEN_END ? last : last + direction;
}

// Items are read as they are reached, since most matches fail at the first.
const Token *match(const Token *token, const char *pattern, ...) {
  const Token *marked[2 * MOST_MARKS], **first_mark = marked + MOST_MARKS, **end_mark = first_mark;
  const char *anchor = strchr(pattern, '^');
  const Token *after = token, *before = token ? token - 1 : NULL;
  for (Item item = {.end = anchor ? anchor + 1 : pattern}; after && *item.end;) {
    item.text = item.end + (*item.end == ' ');
    for (item.end = item.text; *item.end && *item.end != ' ';)
      item.end++;
    g_assert(end_mark < marked + G_N_ELEMENTS(marked));
    if (item_is(item, "@"))
      *end_mark++ = after;
    else
      after = step(after, item, FORWARDS);
  }
  for (Item item = {.text = anchor ? anchor : pattern}; after && before && item.text > pattern;) {
    for (item.text = item.end = item.text - 1; item.text > pattern && item.text[-1] != ' ';)
      item.text--;
    g_assert(first_mark > marked);
    if (item_is(item, "@"))
      *--first_mark = before + 1;
    else
      before = step(before, item, BACKWARDS);
  }
  if (!after || !before)
    return NULL;
  va_list captures;
  va_start(captures, pattern);
  for (; first_mark < end_mark; first_mark++)
    *va_arg(captures, const Token **) = *first_mark;
  va_end(captures);
  return after;
}
