// Under `--warp native` a warp may have 64 lanes, so each number and mask that was written for 32
// is reported. A number counts in a function that uses warp functions, even through wrappers; and
// elsewhere only where it cuts up a thread's index or has a warp's name.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "tables/gpus.h"

typedef struct {
  Threads threads;
  Search warp_calls;
  Changes *changes;
  const Definition *owner; // of the token in hand
  bool owner_uses_warps;
} Checker;

static void report_mask(Checker *checker, const Token *token, const char *what) {
  report(checker->changes, range_of(token, token), SEVERITY_WARNING, "native-mask",
         "Keep masks in cuport::native::lane_mask, and use __popcll and __ffsll on them.",
         "'%s' %s, but a native warp may have 64 lanes", token->text, what);
}

static bool is_mask_source(const Token *token) { return has_role(token, ROLE(LANE_MASK)); }

static bool is_narrow(const Unit *unit, const Definition *name) {
  return name && name->type && type_size(unit, name->type) == 4;
}

static bool holds_mask(const Unit *unit, Tokens tokens) {
  FOR_EACH_IN (token, tokens) {
    const Definition *name = lookup(unit, token);
    FOR_EACH_IN (origin, name && name->owner ? last_value(name, token) : tokens)
      if (is_mask_source(origin))
        return true;
  }
  return false;
}

static bool is_mask_argument(const Token *token) {
  const Token *open = token->parent;
  return open && has_role(open - 1, ROLE(MASKED)) && token < expression_end(open + 1);
}

// Whether a vote, or a wrapper that returns one, stands among the operands. Not in calls, since
// `__popc(ballot)` is a count.
static bool yields_mask(const Unit *unit, const Token *first, int depth) {
  for (const Token *at = first, *end = expression_end(first); at < end; at = token_after(at)) {
    const Definition *wrapper = depth < 2 && token_is(at + 1, "(") ? lookup(unit, at) : NULL;
    const Token *result = wrapper ? tokens_find(wrapper->body, "return") : NULL;
    if (is_mask_source(at) || (result && yields_mask(unit, result + 1, depth + 1)) ||
        (wrapper && wrapper->kind == DEFINES_MACRO &&
         yields_mask(unit, traced_value(unit, wrapper->body).first, depth + 1)))
      return true;
  }
  return false;
}

static bool is_given_mask(const Unit *unit, const Token *token) {
  return (token_is(token, "return") || token_in(after_subscripts(token), "= |= &=")) &&
         yields_mask(unit, token + 1, 0);
}

static bool check_mask(Checker *checker, const Token *token) {
  const Unit *unit = checker->threads.unit;
  const Definition *name = token_is(token, "return") ? checker->owner : lookup(unit, token);
  gint64 value;
  const Token *count;
  bool is_constant = lookup_value(unit, (Tokens){token, token + 1}, &value);
  if (is_mask_argument(token) &&
      (is_constant ? value <= G_MAXUINT32 && !strpbrk(token->text, name ? "" : "lL")
                   : is_narrow(unit, name)))
    report_mask(checker, token, "is a mask of 32 bits");
  else if (is_constant && value == G_MAXUINT32 && token_in(token - 1, "== != ^"))
    report_mask(checker, token, "is a full mask of 32 bits");
  else if (is_narrow(unit, name) && is_given_mask(unit, token))
    report_mask(checker, token, "keeps 32 bits of a mask");
  else if (has_role(token, ROLE(BITS_32)) && holds_mask(unit, inside(token + 1)))
    report_mask(checker, token, "reads 32 bits of a mask");
  else if (match(token, "1|1u|1U << @", &count) &&
           variation_of(&checker->threads, (Tokens){count, token_after(count)}))
    report_mask(checker, token, "is shifted by a lane in 32 bits");
  else
    return false;
  return true;
}

static bool cuts_thread_index(Checker *checker, const Token *token) {
  const Token *sign = token - 1 - token_is(token - 1, "~");
  const Token *operand = token_in(sign, "% / & >>") ? postfix_start(sign - 1) : NULL;
  return operand && (has_role(operand, ROLE(BLOCK_SIZE)) ||
                     variation_of(&checker->threads, (Tokens){operand, sign}) != VARIES_NOT);
}

// In `lane = x % 32` and `warps = threads / 32`, the name says what the number is.
static bool is_named_for_warps(const Token *token) {
  const Token *outer = token;
  while (outer->parent && !token_is(outer->parent, "{") && !token_is(outer->parent - 1, "for"))
    outer = outer->parent;
  const Token *first = statement_start(outer);
  if (token->directive && name_suggests(token->directive->operand, "warp lane"))
    return true;
  FOR_EACH_IN (word, ((Tokens){first, token + 1}))
    if (name_suggests(word, "warp lane") && (word == token || token_is(word + 1, "=")))
      return true;
  return false;
}

// The 16 that starts a ladder of shuffles, directly or as a loop's first offset.
static bool is_half_warp(Checker *checker, const Token *token) {
  const Token *open = token->parent;
  Control loop;
  if (open && token_is(open - 1, "for") && control_at(open - 1, &loop))
    return search_in(&checker->warp_calls, loop.body);
  return open && match(token, ", ^ $any )") && search_at(&checker->warp_calls, open - 1);
}

static void check_number(Checker *checker, const Token *token) {
  gint64 value;
  if (!lookup_value(checker->threads.unit, (Tokens){token, token + 1}, &value))
    return;
  bool shifts = match(token, "!<< <<|>>|<<=|>>= ^");
  bool is_width = shifts ? value == 5 : value == 32 || value == 31;
  bool counts = is_width ? checker->owner_uses_warps || is_named_for_warps(token)
                         : value == 16 && checker->owner_uses_warps && is_half_warp(checker, token);
  // Without warp functions nearby, a tile of 32 threads is only a tile.
  if (!counts && is_width && checker->owner && !tokens_find(checker->owner->head, "__global__"))
    counts = cuts_thread_index(checker, token);
  if (counts)
    report(checker->changes, range_of(token, token), SEVERITY_WARNING, "native-width",
           "Derive it from warpSize in device code, and from the device's properties on the host.",
           "'%s' assumes 32 lanes, but a native warp may have 64", token->text);
}

void rule_native_width(const Unit *unit, Changes *changes) {
  if (!unit->settings->native_warps || !unit->holds_cuda ||
      !gpus_may_have_64_lanes(unit->settings->architectures))
    return;
  Checker checker = {.threads = {.unit = unit},
                     .warp_calls = {.unit = unit, .wanted = shows_warp_width},
                     .changes = changes};
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind == TOKEN_OTHER || token->kind == TOKEN_END || !is_code(token) ||
        unit_branch_use(unit, token)->dead)
      continue;
    const Definition *owner = lookup_owner(token), *name = lookup(unit, token);
    if (owner != checker.owner)
      checker.owner_uses_warps = owner && search_in(&checker.warp_calls, owner->body);
    checker.owner = owner;
    if (!(checker.owner_uses_warps && check_mask(&checker, token)) &&
        !(name && name->name == token))
      check_number(&checker, token);
  }
  threads_clear(&checker.threads);
  search_clear(&checker.warp_calls);
}
