// Ported warp functions have 32 lanes. Code that was already tuned for AMD's 64 would build and
// lose half of its lanes, so the signs of that width are reported.
#include "rules/hazards/threads.h"
#include "rules/rule.h"

static void report_width(Changes *changes, Tokens tokens, const char *what) {
  report(changes, range_of(tokens.first, tokens.end - 1), SEVERITY_WARNING, "assumes-64-lanes",
         "Use warpSize, or port this file with --warp native.",
         "%s, but ported warps have 32 lanes", what);
}

static void check_call(const Unit *unit, Changes *changes, const Token *call) {
  g_autoptr(GArray) arguments = call_arguments(call);
  if (!arguments || arguments->len == 0)
    return;
  const Tokens *argument = &g_array_index(arguments, Tokens, 0);
  guint masks = has_role(call, ROLE(MASKED));
  gint64 value;
  const Token *reader;
  if (masks && lookup_value(unit, argument[0], &value) && (guint64)value > G_MAXUINT32 &&
      !tokens_find(argument[0], "-"))
    report_width(changes, argument[0], "this mask has 64 bits");
  if (match(call, "@ $name ( ^", &reader) && has_role(reader, ROLE(BITS_64)))
    report_width(changes, (Tokens){reader, call + 1}, "this vote is read as 64 bits");
  if (!has_role(call, ROLE(SHUFFLE)))
    return;
  if (arguments->len > masks + 2 && lookup_value(unit, argument[masks + 2], &value) && value == 64)
    report_width(changes, argument[masks + 2], "this shuffle is 64 lanes wide");
  else if (arguments->len > masks + 1 &&
           lookup_value(unit, traced_value(unit, argument[masks + 1]), &value) && value >= 32 &&
           value < 64)
    report_width(changes, argument[masks + 1], "this shuffle reaches past lane 31");
}

static bool may_be_given_value(const Token *word) {
  return token_is(word + 1, "=") || token_is(word + 1, "{") ||
         (word->directive && word == word->directive->operand);
}

// WARP_SIZE, kWavefrontWidth or WARP.
static bool names_width(const Token *token) {
  return name_suggests(token, "warpsize warp_size warpwidth warp_width wavesize wave_size "
                              "wavewidth wave_width wavefrontsize wavefront_size wavefrontwidth "
                              "wavefront_width") ||
         g_ascii_strcasecmp(token->text, "warp") == 0;
}

static void check_constant(const Unit *unit, Changes *changes, const Token *token) {
  const Definition *constant = lookup(unit, token);
  gint64 value;
  if (constant && constant->name == token && !unit_branch_use(unit, token)->dead &&
      lookup_value(unit, constant->body, &value) && value == 64)
    report_width(changes, (Tokens){token, token + 1}, "this warp size is 64");
}

void rule_assumes_64_lanes(const Unit *unit, Changes *changes) {
  if (unit->settings->native_warps || !unit->holds_cuda)
    return;
  FOR_EACH (const Use, use, unit->uses)
    if (shows_warp_width(use->first) && !unit_branch_use(unit, use->first)->dead)
      check_call(unit, changes, use->first);
  FOR_EACH_TOKEN (token, unit->source) {
    if (token->kind != TOKEN_WORD)
      continue;
    if (*token->text == '_' && is_code(token) &&
        token_in(token, "__AMDGCN_WAVEFRONT_SIZE __AMDGCN_WAVEFRONT_SIZE__ "
                        "__builtin_amdgcn_wavefrontsize"))
      report_width(changes, (Tokens){token, token + 1}, "this is the hardware's width");
    else if (may_be_given_value(token) && names_width(token))
      check_constant(unit, changes, token);
  }
}
