#include "rules/shared/brace_target.h"

#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/spelling.h"

bool holds_values(const Token *brace) {
  if (brace->partner <= brace + 1 || !token_is(brace, "{") || token_is(brace->partner - 1, ";") ||
      !is_code(brace) || brace_keyword(brace) ||
      match(brace, "else|do|try|const|noexcept|;|}|:|$end ^"))
    return false;
  if (token_is(brace - 1, ")"))
    return match(brace, "decltype (...) ^") || match(brace, "=|,|(|{|return (...) ^");
  for (const Token *token = brace + 1; token < brace->partner; token = token_after(token))
    if (token_in(token, "; if for while switch do return"))
      return false;
  return true;
}

// The type that ends at `last`: `typename a::B<int>::c`, or `decltype(x)`.
static Tokens type_ending_at(const Token *last) {
  const Token *first = NULL;
  if (!match(last + 1, "@ decltype (...) ^", &first) &&
      (token_is_name(last) || token_in(last, "> >>")))
    first = postfix_start(last);
  if (!first || !is_code(first) || tokens_find((Tokens){first, last}, ". ->"))
    return (Tokens){0};
  return (Tokens){first - token_is(first - 1, "typename"), last + 1};
}

// In a lambda, `return` is not the function's own.
static BraceTarget returned(const Token *keyword) {
  const Definition *function = lookup_owner(keyword);
  if (!function || function->kind != DEFINES_FUNCTION)
    return (BraceTarget){0};
  for (const Token *block = keyword->parent; block && block >= function->body.first;
       block = block->parent)
    if (!match(block, "else|do|{|}|;|: ^") &&
        !match(block, "if|for|while|switch constexpr? (...) ^"))
      return (BraceTarget){0};
  const Token *name = function->name,
              *qualified = token_is(name - 1, "::") ? postfix_start(name) : name;
  Tokens written = qualified ? type_ending_at(qualified - 1) : (Tokens){0};
  bool is_plain = written.first && !written.first->entry
                      ? !token_is(written.first, "auto")
                      : written.first && written.first->entry->name &&
                            written.first->entry->name->kind == KIND_TYPE;
  return (BraceTarget){
      .written = is_plain ? written : (Tokens){0}, .typed = {name, name + 1}, .is_returned = true};
}

// `Type a[2] = {` or `Type a, b{`.
static BraceTarget declared(const Definition *variable, int dimensions) {
  const Token *name = variable->name, *last = variable->head.end - 1;
  while (token_in(last, "const volatile * & &&"))
    last--;
  // Braces bind a reference, and make no object.
  if (token_in(name - 1, "& &&") || variable->is_pointer)
    return (BraceTarget){.is_inert = true};
  return (BraceTarget){type_ending_at(last), {name, name + 1}, .dimensions = dimensions};
}

BraceTarget brace_target(const Unit *unit, const Token *brace) {
  const Token *first;
  if (token_is(brace - 1, "return"))
    return returned(brace - 1);
  if (token_is(brace - 1, ")") && !match(brace, "decltype (...) ^"))
    return (BraceTarget){.written = type_ending_at(brace - 2),
                         .typed = {brace[-1].partner, brace->partner + 1}};
  const Token *end = brace - token_is(brace - 1, "="), *name = end - 1;
  int dimensions = 0;
  for (; token_is(name, "]") && name->partner; dimensions++)
    name = name->partner - 1;
  const Definition *variable = token_is_name(name) ? lookup(unit, name) : NULL;
  if (variable && variable->kind == DEFINES_VARIABLE && variable->name == name)
    return declared(variable, dimensions);
  if (match(name, "decltype (...) ^ $name"))
    return (BraceTarget){type_ending_at(name - 1), {name, name + 1}, .dimensions = dimensions};
  if (end != brace) {
    first = postfix_start(end - 1);
    return (BraceTarget){.typed = {first ? first - token_is(first - 1, "*") : end, end}};
  }
  if (variable && variable->kind == DEFINES_VARIABLE)
    return (BraceTarget){.typed = {name, name + 1}};
  Tokens written = type_ending_at(brace - 1);
  if (!written.first || token_is(written.first - 1, "->"))
    return (BraceTarget){.is_inert = written.first != NULL};
  return (BraceTarget){.written = written, .typed = {written.first, brace->partner + 1}};
}

char *brace_target_text(const Unit *unit, BraceTarget target) {
  bool is_written = target.written.first != NULL;
  Tokens tokens = is_written ? target.written : target.typed;
  if (tokens.first == tokens.end || (!is_written && (target.is_returned || target.dimensions)))
    return NULL;
  GString *text = g_string_new(is_written ? "" : "decltype(");
  FOR_EACH_IN (token, tokens) {
    const Use *use = unit_use_at(unit, token);
    const char *name = use && use->first == use->last ? spell_row(unit, use->row).name : NULL;
    if (token > tokens.first && token[-1].end < token->offset)
      g_string_append_c(text, ' ');
    g_string_append(text, name ? name : token->text);
  }
  return g_string_free(g_string_append(text, is_written ? "" : ")"), FALSE);
}

const Token *written_vector(const Unit *unit, BraceTarget target) {
  const Token *type = target.written.first;
  return type && type + 1 == target.written.end && vector_length(type) && unit_use_at(unit, type)
             ? type
             : NULL;
}

Tokens lone_value(const Token *brace) {
  Tokens value = {brace + 1, expression_end(brace + 1)};
  bool is_alone = value.end + token_is(value.end, ",") == brace->partner &&
                  !token_in(value.first, "{ .") && !token_in(value.end - 1, "... __VA_ARGS__") &&
                  value.end->branch == brace->branch && value.first->branch == brace->branch;
  return is_alone ? value : (Tokens){0};
}

bool is_left_to_compiler(const Token *brace) {
  return match(brace, "{ cuport :: braced|Members") || match(brace, "cuport :: Members <...> ^");
}
