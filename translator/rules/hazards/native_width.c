// Under `--warp native` a warp may have 64 lanes, so each number and mask that was written for 32
// is reported. A number counts in a function that uses warp functions, even through wrappers; and
// elsewhere only where it cuts up a thread's index or has a warp's name.
#include "reader/control.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"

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

static bool is_mask_source(const Token *token) {
  return token_in(token, "__ballot_sync __ballot __activemask __match_any_sync __match_all_sync");
}

static bool is_narrow(const Unit *unit, const Definition *name) {
  return name && name->type && type_size(unit, name->type) == 4;
}

static bool holds_mask(const Unit *unit, Tokens tokens) {
  FOR_EACH_IN (token, tokens) {
    const Definition *name = lookup(unit, token);
    FOR_EACH_IN (origin, name && name->owner ? last_value(unit, name, token) : tokens)
      if (is_mask_source(origin))
        return true;
  }
  return false;
}

static bool is_mask_argument(const Token *token) {
  const Token *open = token->parent;
  return open && shows_warp_width(open - 1) && strstr(open[-1].text, "sync") &&
         token < expression_end(open + 1);
}

static bool is_given_mask(Checker *checker, const Token *token) {
  const Token *sign = after_subscripts(token);
  if (!token_is(token, "return") && !token_in(sign, "= |= &="))
    return false;
  g_auto(Search) masks = {.unit = checker->threads.unit, .wanted = is_mask_source};
  // Not into calls: `__popc(ballot)` is a count.
  for (const Token *at = token + 1, *end = expression_end(at); at < end; at = token_after(at))
    if (is_mask_source(at) || (name_suggests(at, "ballot mask vote") && search_at(&masks, at)))
      return true;
  return false;
}

static bool check_mask(Checker *checker, const Token *token) {
  const Unit *unit = checker->threads.unit;
  const Definition *name = token_is(token, "return") ? checker->owner : lookup(unit, token);
  gint64 value;
  bool is_constant = lookup_value(unit, (Tokens){token, token + 1}, &value);
  if (is_mask_argument(token) &&
      (is_constant ? value <= G_MAXUINT32 && !strpbrk(token->text, name ? "" : "lL")
                   : is_narrow(unit, name)))
    report_mask(checker, token, "is a mask of 32 bits");
  else if (is_constant && value == G_MAXUINT32 && token_in(token - 1, "== != ^"))
    report_mask(checker, token, "is a full mask of 32 bits");
  else if (is_narrow(unit, name) && is_given_mask(checker, token))
    report_mask(checker, token, "keeps 32 bits of a mask");
  else if (token_in(token, "__popc __ffs __clz __brev __fns") &&
           holds_mask(unit, inside(token + 1)))
    report_mask(checker, token, "reads 32 bits of a mask");
  else if (token_in(token, "1 1u 1U") && token_is(token + 1, "<<") &&
           variation_of(&checker->threads, (Tokens){token + 2, token_after(token + 2)}))
    report_mask(checker, token, "is shifted by a lane in 32 bits");
  else
    return false;
  return true;
}

static bool cuts_thread_index(Checker *checker, const Token *token) {
  const Token *sign = token - 1 - token_is(token - 1, "~");
  const Token *operand = token_in(sign, "% / & >>") ? postfix_start(sign - 1) : NULL;
  return operand && (token_is(operand, "blockDim") ||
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
  return open && token_is(token - 1, ",") && token_is(token + 1, ")") &&
         search_at(&checker->warp_calls, open - 1);
}

static void check_number(Checker *checker, const Token *token) {
  gint64 value;
  if (!lookup_value(checker->threads.unit, (Tokens){token, token + 1}, &value))
    return;
  bool shifts = token_in(token - 1, "<< >> <<= >>=") && !token_is(token - 2, "<<");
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
  if (!unit->settings->native_warps || !unit->holds_cuda)
    return;
  Checker checker = {.threads = {.unit = unit},
                     .warp_calls = {.unit = unit, .wanted = shows_warp_width},
                     .changes = changes};
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind == TOKEN_OTHER || token->kind == TOKEN_END || !is_code(token) ||
        unit_branch_use(unit, token)->dead)
      continue;
    const Definition *owner = lookup_owner(unit, token), *name = lookup(unit, token);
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
