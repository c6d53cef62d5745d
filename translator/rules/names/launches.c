// HIP takes `<<<>>>`, so a launch stays, with its brackets joined. Under `--launch macro` only
// the brackets are rewritten, so layout and other rules' edits survive.
#include "reader/launch.h"
#include "reader/lookup.h"
#include "rules/rule.h"

static bool has_bare_comma(Tokens tokens) {
  for (const Token *token = tokens.first; token < tokens.end;
       token = token_is(token, "(") ? token_after(token) : token + 1)
    if (token_is(token, ","))
      return true;
  return false;
}

// A macro may expand to several of the four values, or hide a template's comma.
static bool hides_commas(const Unit *unit, Tokens tokens) {
  for (const Token *token = tokens.first; token < tokens.end; token = token_after(token)) {
    const Definition *macro = lookup(unit, token);
    if (token_is(token, "__VA_ARGS__") ||
        (macro && macro->kind == DEFINES_MACRO && has_bare_comma(macro->body)))
      return true;
  }
  return false;
}

// In `<<<1, size<2, 3>>>>` the template's end is part of the launch's, so its comma looks like one
// between values.
static bool ends_in_template_list(const Launch *launch) {
  const Token *end = launch->configuration.end;
  const Token *open =
      launch->close.begin > end->offset ? tokens_find(launch->configuration, "<") : NULL;
  return open && has_bare_comma((Tokens){open, end});
}

static bool spans_branches(const Token *first, const Token *last) {
  for (const Token *token = first; token <= last; token++)
    if (token->branch != first->branch)
      return true;
  return false;
}

// The macro must not see the commas in `dim3{1, 2}` or `Tile<1, 2>::size`.
static void protect_values(Changes *changes, const GArray *values, const Launch *launch) {
  FOR_EACH (const Tokens, value, values) {
    if (!has_bare_comma(*value))
      continue;
    guint end = value->end == launch->configuration.end && launch->close.begin > value->end->offset
                    ? launch->close.begin
                    : value->end[-1].end;
    edit(changes, range_at(value->first->offset), EDIT_MECHANICAL, "%s",
         token_is(value->first, "{") ? "(dim3" : "(");
    edit(changes, range_at(end), EDIT_MECHANICAL, ")");
  }
}

// Takes in the blanks beside a range, but no line end or comment.
static Range with_blanks(const Source *source, Range range) {
  guint begin = range.begin;
  while (begin > 0 && strchr(" \t", source->text[begin - 1]))
    begin--;
  if (begin > 0 && source->text[begin - 1] != '\n')
    range.begin = begin;
  while (range.end < source->size && strchr(" \t", source->text[range.end]))
    range.end++;
  return range;
}

static const char *comma_at(const Source *source, guint offset) {
  return offset < source->size && strchr("\r\n", source->text[offset]) ? "," : ", ";
}

static bool write_macro(const Unit *unit, Changes *changes, const Launch *launch) {
  const Source *source = unit->source;
  const Token *open = launch->after;
  Tokens kernel = {postfix_start(launch->open.first - 1), launch->open.first};
  g_autoptr(GArray) values = split_at_commas(launch->configuration);
  if (!kernel.first || !token_is(open, "(") || !open->partner || values->len < 2 ||
      values->len > 4 || spans_branches(kernel.first, open->partner) ||
      hides_commas(unit, launch->configuration) || ends_in_template_list(launch))
    return false;
  const Neutral *neutral = unit->settings->neutral;
  bool named = has_bare_comma(kernel) || hides_commas(unit, kernel);
  edit(changes, range_at(kernel.first->offset), EDIT_MECHANICAL, "%s(%s%s",
       neutral ? neutral_macro(neutral, "LAUNCH") : "hipLaunchKernelGGL",
       !named    ? ""
       : neutral ? neutral_macro(neutral, "KERNEL_NAME")
                 : "HIP_KERNEL_NAME",
       named ? "(" : "");
  if (named)
    edit(changes, range_at(kernel.end[-1].end), EDIT_MECHANICAL, ")");
  Range opening = with_blanks(source, range_of(launch->open.first, launch->open.end - 1));
  edit(changes, opening, EDIT_MECHANICAL, "%s", comma_at(source, opening.end));
  protect_values(changes, values, launch);
  Range closing = with_blanks(source, launch->close);
  edit(changes, closing, EDIT_MECHANICAL, "%s%s%s", values->len < 3 ? ", 0" : "",
       values->len < 4 ? ", 0" : "", open->partner == open + 1 ? "" : ",");
  bool spaced = closing.end == open->offset && open->partner != open + 1 &&
                !g_ascii_isspace(source->text[open->end]);
  edit(changes, range_of(open, open), EDIT_MECHANICAL, "%s", spaced ? " " : "");
  return true;
}

// What stood between the brackets goes before them, unless it is only blanks.
static void join(Changes *changes, Range range, const char *brackets) {
  if (range.end - range.begin == strlen(brackets))
    return;
  g_autoptr(GString) between = g_string_new("");
  for (guint at = range.begin; at < range.end; at++)
    if (changes->source->text[at] != *brackets)
      g_string_append_c(between, changes->source->text[at]);
  bool blank = strspn(between->str, " \t") == between->len;
  edit(changes, range, EDIT_MECHANICAL, "%s%s", blank ? "" : between->str, brackets);
}

// clang takes no bare braces in a launch.
static void name_braced_sizes(Changes *changes, const Launch *launch) {
  g_autoptr(GArray) values = split_at_commas(launch->configuration);
  FOR_EACH (const Tokens, value, values)
    if (token_is(value->first, "{"))
      edit(changes, range_at(value->first->offset), EDIT_MECHANICAL, "dim3");
}

void rule_launches(const Unit *unit, Changes *changes) {
  changes->reason = "The launch is written in the form that was asked for, or that clang can read.";
  Launch launch;
  FOR_EACH_TOKEN (token, unit->source) {
    // nvcc can tell `operator<<<T>` from a launch, and clang cannot.
    if (token_is(token, "<<") && token_is(token - 1, "operator") && token_is(token + 1, "<") &&
        token[1].offset == token->end)
      edit(changes, range_at(token->end), EDIT_MECHANICAL, " ");
    if (!launch_at(token, &launch) || changes_is_closed(changes, token->offset))
      continue;
    need(changes, token, HIP_RUNTIME_HEADER);
    if (!unit->settings->launch_macro || !write_macro(unit, changes, &launch)) {
      join(changes, range_of(token, launch.open.end - 1), "<<<");
      join(changes, launch.close, ">>>");
      name_braced_sizes(changes, &launch);
    }
    token = launch.after - 1;
  }
}
