#include "rules/hazards/polls.h"

// In tokens. Spins are short, and the search is quadratic in their length.
enum { LONGEST_WRAPPER = 80, LONGEST_LOOP = 1000 };

typedef struct {
  const Unit *unit;
  const Control *loop;
  Tokens all; // what runs on each turn
} Loop;

static bool is_swap(const Token *token) {
  return calls_role(token, ROLE(COMPARE_SWAP) | ROLE(SWAP));
}

static bool is_fresh_read(const Token *token) {
  return is_swap(token) || token_is(token, "volatile") ||
         calls_role(token, ROLE(FETCH_ADD) | ROLE(FETCH_OR) | ROLE(FRESH_LOAD)) ||
         asm_holds(token, "ld.acquire") || asm_holds(token, "ld.relaxed");
}

bool asm_holds(const Token *keyword, const char *text) {
  const Token *open;
  if (!token_in(keyword, "asm __asm__") ||
      !match(keyword + 1, "volatile|__volatile__? @ (...)", &open))
    return false;
  FOR_EACH_IN (token, inside(open))
    if (token->kind == TOKEN_STRING && strstr(token->text, text))
      return true;
  return false;
}

// Whether the loop changes one of the variables, other than by setting it to a literal.
static bool moves(const Loop *loop, Tokens expression) {
  FOR_EACH_IN (word, expression)
    if (word->kind == TOKEN_WORD && !token_in(word - 1, ". ->"))
      FOR_EACH_IN (token, loop->all)
        if (token_is(token, word->text) && !token_is(token + 1, "[") &&
            !token_in(token - 1, "* . ->") && is_assigned(token) &&
            !match(token + 1, "= $number ;"))
          return true;
  return false;
}

// A short function or macro that reads and leaves the waiting to its caller.
static const Token *wrapped_read(const Unit *unit, const Token *token) {
  const Definition *wrapper = lookup(unit, token);
  if (!wrapper || !wrapper->parameters || !token_is(token + 1, "(") ||
      wrapper->body.end - wrapper->body.first > LONGEST_WRAPPER ||
      tokens_find(wrapper->body, "while for"))
    return NULL;
  g_auto(Search) reads = {.unit = unit, .wanted = is_fresh_read, .depth = LOOKUP_DEPTH - 2};
  const Token *read = search_at(&reads, token);
  // A function that decides things merely uses a volatile.
  return read && token_is(read, "volatile") && tokens_find(wrapper->body, "if") ? NULL : read;
}

static bool is_volatile(const Unit *unit, const Token *token) {
  const Definition *variable = lookup(unit, token);
  return variable && variable->kind == DEFINES_VARIABLE && !is_assigned(token) &&
         tokens_find(variable->head, "volatile");
}

static bool read_at(const Loop *loop, const Token *token, Poll *poll) {
  g_assert(token);
  const Token *read = is_fresh_read(token) && !token_in(token, "asm __asm__")
                          ? token
                          : wrapped_read(loop->unit, token);
  *poll = (Poll){token, {token, after_subscripts(token)}, read && is_swap(read)};
  if (token_is(token, "volatile")) {
    const Token *cast = token->parent;
    poll->place.end = cast && cast->parent ? inside(cast->parent).end : poll->place.end;
    poll->place.end = MIN(poll->place.end, expression_end(cast ? cast : token));
  } else if (read && token_in(token - 1, ". ->") && postfix_start(token)) {
    poll->place = (Tokens){postfix_start(token), token - 1};
  } else if (read) {
    poll->place = (Tokens){token + 2, expression_end(token + 2)};
    const Token *operand = poll->place.end + token_is(poll->place.end, ",");
    poll->takes_lock |= has_role(token, ROLE(FETCH_OR)) && !token_is(operand, "0");
    // An addition of anything but zero draws a ticket, and so makes progress.
    if (has_role(read, ROLE(FETCH_ADD)) &&
        !token_in(expression_end(read + 2) + 1, "0 0u 0U 0.0f 0ULL"))
      return false;
    if (moves(loop, (Tokens){operand, expression_end(operand)}))
      return false;
  } else if (!is_volatile(loop->unit, token)) {
    return false;
  }
  return !moves(loop, poll->place);
}

// A read in the test itself, or in what the loop assigns to a variable of the test.
static bool tests_read(const Loop *loop, Tokens test, Poll *poll) {
  FOR_EACH_IN (token, test)
    if (token->kind == TOKEN_WORD && read_at(loop, token, poll))
      return true;
  FOR_EACH_IN (word, test)
    FOR_EACH_IN (token, loop->all)
      if (word->kind == TOKEN_WORD && token_is(token, word->text) && token_is(token + 1, "="))
        FOR_EACH_IN (value, ((Tokens){token + 2, expression_end(token + 2)}))
          if (value->kind == TOKEN_WORD && read_at(loop, value, poll))
            return true;
  return false;
}

static bool may_end_loop(const Loop *loop, Tokens arm) {
  FOR_EACH_IN (token, arm)
    if (token_in(token, "break return goto") ||
        (token_is(token + 1, "=") && token->kind == TOKEN_WORD &&
         tokens_find(loop->loop->condition, token->text)))
      return true;
  return false;
}

static bool counts_turns(const Loop *loop) {
  FOR_EACH_IN (token, loop->all)
    if (token->kind == TOKEN_WORD && is_assigned(token) &&
        !token_is(after_subscripts(token), "=") && tokens_find(loop->loop->condition, token->text))
      return true;
  return false;
}

static bool retries(const Loop *loop) {
  FOR_EACH_IN (token, loop->all) {
    const Token *comma = calls_role(token, ROLE(COMPARE_SWAP)) ? expression_end(token + 2) : token;
    if (token != comma && token_is(comma, ",") &&
        moves(loop, (Tokens){comma + 1, expression_end(comma + 1)}))
      return true;
  }
  return false;
}

bool poll_in(const Unit *unit, const Control *control, Poll *poll) {
  Tokens all = {MIN(control->condition.first, control->body.first),
                MAX(control->condition.end, control->body.end)};
  Loop loop = {unit, control, all};
  if (all.end - all.first > LONGEST_LOOP || counts_turns(&loop) || retries(&loop) ||
      find_role(all, ROLE(BARRIER)))
    return false;
  if (tests_read(&loop, control->condition, poll))
    return true;
  for (const Token *token = control->body.first; token < control->body.end; token++) {
    Control inner;
    if (!control_at(token, &inner))
      continue;
    if (is_loop(&inner))
      token = MAX(token, inner.body.end - 1);
    else if (may_end_loop(&loop, (Tokens){inner.body.first, statement_end(token)}) &&
             tests_read(&loop, inner.condition, poll))
      return true;
  }
  return false;
}
