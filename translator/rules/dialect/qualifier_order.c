// CUDA's qualifiers are attributes to clang, which is stricter than nvcc about where they stand.
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"

#define QUALIFIERS                                                                                 \
  "__host__ __device__ __global__ __shared__ __constant__ __managed__ __forceinline__"
#define SPECIFIERS QUALIFIERS " static extern inline const constexpr volatile"

static bool is_untouched(const Changes *changes, Range range) {
  FOR_EACH (const Edit, each, changes->edits)
    if (each->range.begin < range.end && each->range.end > range.begin)
      return false;
  return !changes_is_closed(changes, range.begin);
}

// The words from `first` up to `end` go before `place`. No rule renames such words.
static void move_words(Changes *changes, const Token *first, const Token *end, const Token *place) {
  if (first->branch != place->branch || end->branch != place->branch ||
      !is_untouched(changes, range_of(MIN(first, place), MAX(end, place) - 1)))
    return;
  for (const Token *word = first; word < end; word++) {
    drop_word(changes, word);
    edit(changes, range_at(place->offset), EDIT_ADAPTED, "%s ", word->text);
  }
}

// `__shared__ alignas(16) float tile[256];` and `__device__ [[nodiscard]] int f();`
static void put_attribute_first(Changes *changes, const Token *attribute) {
  const Token *first = attribute, *after = attribute;
  while (token_in(first - 1, SPECIFIERS))
    first--;
  for (const Token *next; (next = match(after, "alignas (...)")) ||
                          (match(after, "[ [") && (next = match(after, "[...]")));)
    after = next;
  bool starts_declaration = first == statement_start(first) || token_in(first - 1, "> :");
  changes->reason = "clang takes a standard attribute only before the declaration's other words.";
  if (starts_declaration && after > attribute && after->kind == TOKEN_WORD &&
      tokens_find((Tokens){first, attribute}, QUALIFIERS))
    move_words(changes, first, attribute, after);
}

// `int operator() __device__ (int v)` and `int twice __device__ (int v)`
static void put_qualifiers_first(Changes *changes, const Token *first) {
  const Token *end = first, *name;
  while (token_in(end, QUALIFIERS))
    end++;
  if (!match(end, "( !*|&") || !(match(first, "@ operator (...)|[...]|$any ^", &name) ||
                                 match(first, "$name|*|&|>|:: @ $name ^", &name)))
    return;
  while (match(name, "@ $name <...>? :: ^", &name))
    continue;
  changes->reason = "clang takes no qualifier between a function's name and its parameters.";
  if (!token_in(name, SPECIFIERS) && is_code(name - 1))
    move_words(changes, first, end, name);
}

void rule_qualifier_order(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if (token_in(token, "alignas [") && token_in(token - 1, SPECIFIERS) && is_code(token - 1))
      put_attribute_first(changes, token);
    else if (token_in(token, QUALIFIERS) && is_code(token))
      put_qualifiers_first(changes, token);
  }
}
