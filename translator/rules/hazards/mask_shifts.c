// On NVIDIA a shift by 32 gives 0, and `(1u << count) - 1` and `~0u >> (32 - lane)` count on that.
// AMD takes the count modulo 32. The count is wrapped, so that a shift of any integer type clamps.
#include "reader/scopes.h"
#include "rules/hazards/precaution.h"
#include "rules/hazards/threads.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"

enum { MOST_MENTIONS = 256 };

// The operand before the sign, if it is a whole one: `1u`, `~0u`, `(unsigned)-1`, `FULL_MASK`.
static Tokens shifted_value(const Token *sign) {
  const Token *first = postfix_start(sign - 1);
  if (!first)
    return (Tokens){0};
  while (is_code(first - 1) && (token_is(first - 1, "~") || match(first, "(|)|=|,|return - ^") ||
                                match(first, "!$name (...) ^")))
    first = token_before(first);
  return token_in(first - 1, "+ - * / % << >>") && is_code(first - 1) ? (Tokens){0}
                                                                      : (Tokens){first, sign};
}

static bool is_integer(const Unit *unit, const Definition *variable) {
  return variable && variable->type && !variable->is_pointer && type_size(unit, variable->type) &&
         !lookup_type_row(unit, variable->type);
}

// With casts and parentheses left aside, -1 stands for a value of all ones. 0 is for any other.
static int ones_or_one(const Unit *unit, Tokens value) {
  const Token *operand;
  for (int depth = 0; depth < LOOKUP_DEPTH && value.first < value.end; depth++) {
    const Definition *name = lookup(unit, value.first);
    if (name && name->kind == DEFINES_VARIABLE && name->type && !token_is(name->type, "auto") &&
        !is_integer(unit, name))
      return 0;
    value = traced_value(unit, value);
    if (match(value.first, "(...) @", &operand) && operand < value.end &&
        type_size(unit, operand - 2))
      value.first = operand;
    else if (match(value.first, "$name @ (...)", &operand) == value.end &&
             type_size(unit, value.first))
      value = inside(operand);
    else
      break;
  }
  gint64 number;
  bool is_negated = token_in(value.first, "~ -");
  if (value.first + 1 == value.end &&
      token_in(value.first, "UINT_MAX UINT32_MAX ULLONG_MAX UINT64_MAX"))
    return -1;
  if (!lookup_value(unit, (Tokens){value.first + is_negated, value.end}, &number))
    return 0;
  if (is_negated)
    return number == token_is(value.first, "-") ? -1 : 0;
  return number == G_MAXUINT32 || number == -1 ? -1 : number == 1;
}

// A shift's right operand: it ends at any operator that binds less than a sum.
static Tokens shift_count(const Token *sign) {
  const Token *end = sign + 1;
  while (end->kind != TOKEN_END &&
         (end->kind != TOKEN_OTHER || token_in(end, "+ - * / % ( [ . -> :: ~")))
    end = token_after(end);
  bool is_clear = end->kind == TOKEN_END || token_in(end, ") ] ; , & | ^ == != : }");
  return is_clear && end->branch == sign->branch ? (Tokens){sign + 1, end} : (Tokens){0};
}

// A macro's argument, such as `a & b`, may end the operand early unless it is in parentheses.
static bool has_bare_parameter(Tokens count) {
  for (const Token *token = count.first; token < count.end; token = token_after(token))
    if (token->kind == TOKEN_WORD && is_macro_parameter(token))
      return true;
  return false;
}

static bool varies(const Unit *unit, Tokens count) {
  gint64 value;
  if (lookup_value(unit, count, &value))
    return false;
  FOR_EACH_IN (token, count) {
    const Definition *name = lookup(unit, token);
    if (has_role(token, ROLE(THREAD_INDEX) | ROLE(LANE_INDEX) | ROLE(BITS_32)) ||
        (token->kind == TOKEN_WORD && is_macro_parameter(token)) ||
        (name && name->kind == DEFINES_FUNCTION && !tokens_find(name->head, "constexpr")) ||
        (name && name->kind == DEFINES_MACRO && find_role(name->body, ROLE(THREAD_INDEX))) ||
        (name && name->kind == DEFINES_VARIABLE && (is_local(name) || !template_parameter(token)) &&
         !tokens_find(name->head, "constexpr enum static")))
      return true;
  }
  return false;
}

// `x & 31` or `x % 32`, or a local that is set once, to that.
static bool is_below_32(const Unit *unit, Occurrences *words, Tokens count) {
  const Definition *name = count.first + 1 == count.end ? lookup(unit, count.first) : NULL;
  int left = MOST_MENTIONS;
  if (name && is_local(name))
    FOR_EACH_LATER (mention, words, name->name, name->owner->body.end)
      if (is_assigned(mention) || left-- == 0)
        return false;
  count = traced_value(unit, count);
  const Token *sign = operand_end(count.first);
  gint64 bound = 32;
  if (sign + 1 >= count.end || sign + 2 != count.end ||
      !(shows_warp_width(sign + 1) || lookup_value(unit, (Tokens){sign + 1, count.end}, &bound)))
    return false;
  return token_is(sign, "%") ? bound <= 32 : token_is(sign, "&") && bound >= 0 && bound < 32;
}

// A macro of a header may serve C, or an #if, where no function can be called.
static bool is_gpu_code(const Unit *unit, Occurrences *words, const Token *token) {
  const Definition *owner = lookup_owner(token);
  if (!owner || owner->kind != DEFINES_MACRO)
    return may_run_on_device(unit, owner);
  bool is_used_on_device = false;
  int left = MOST_MENTIONS;
  FOR_EACH_OCCURRENCE (mention, words, owner->name->text) {
    if (mention->directive ? mention != mention->directive->operand || mention->directive->opens
                           : left-- == 0)
      return false;
    is_used_on_device |= !mention->directive && may_run_on_device(unit, lookup_owner(mention));
  }
  return is_used_on_device && unit->file->is_cuda_source;
}

// `votes << (32 - lane)` and `votes >> (lane + 1)` drop the other lanes' bits.
static bool cuts_at_lane(Threads *threads, Tokens value, Tokens count) {
  return value.first + 1 == value.end &&
         (match(count.first, "( 32|32u|warpSize -") || match(count.end, "+ 1|1u ) ^")) &&
         is_integer(threads->unit, lookup(threads->unit, value.first)) &&
         variation_of(threads, count) == VARIES_BY_LANE;
}

static bool builds_mask(Threads *threads, const Token *sign, Tokens count) {
  Tokens value = shifted_value(sign);
  if (!value.first)
    return false;
  int kind = ones_or_one(threads->unit, value);
  return kind < 0 ||
         (kind > 0 && token_is(sign, "<<") && match(count.end, ") - 1|1u|1U|1ul|1UL|1ull|1ULL")) ||
         cuts_at_lane(threads, value, count);
}

void rule_mask_shifts(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  g_auto(Occurrences) words = {.source = unit->source};
  g_auto(Threads) threads = {.unit = unit};
  FOR_EACH_TOKEN (sign, unit->source) {
    if (sign->kind != TOKEN_OTHER || !token_in(sign, "<< >>") || !is_ported_code(unit, sign))
      continue;
    Tokens count = shift_count(sign);
    if (count.first == count.end || match(count.first, "cuport ::") || has_bare_parameter(count) ||
        !builds_mask(&threads, sign, count) || !varies(unit, count) ||
        is_below_32(unit, &words, count) || !is_gpu_code(unit, &words, sign) ||
        !take_precaution(
            unit, changes, sign,
            "A shift by the type's width or more gives 0 on NVIDIA, and wraps round on AMD."))
      continue;
    need(changes, sign, "cuport/out_of_range.h");
    if (count.first->partner == count.end - 1)
      edit(changes, range_at(count.first->offset), EDIT_ADAPTED, "cuport::clamped_count");
    else
      surround(changes, range_of(count.first, count.end - 1), ")", "cuport::clamped_count(");
  }
}
