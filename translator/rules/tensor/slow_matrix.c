// Reports the WMMA fragments that AMD's matrix units will not multiply:
//   wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, wmma::row_major>
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/ptx/matrix_speed.h"
#include "rules/rule.h"

enum { ELEMENT_ARGUMENT = 4 };

static bool is_of_wmma(const Token *token) { return token->entry && token_is(token, "nvcuda"); }

// `fragment<Use, ...>`, with the token that ends the type of its elements.
static bool is_fragment(const Token *token, const Token **element) {
  const Token *end =
      token_is(token, "fragment") && is_code(token) ? match(token + 1, "<...>") : NULL;
  g_autoptr(GArray) arguments = end ? split_at_commas((Tokens){token + 2, end - 1}) : NULL;
  if (!arguments || arguments->len <= ELEMENT_ARGUMENT)
    return false;
  *element = g_array_index(arguments, Tokens, ELEMENT_ARGUMENT).end - 1;
  return true;
}

static bool is_slow_type(const Unit *unit, const Token *element) {
  return token_in(lookup_type(unit, element), "tf32 double char int8_t uint8_t int int32_t");
}

void rule_slow_matrix(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = is_of_wmma}))
    return;
  const Token *element;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!is_fragment(token, &element) || unit_branch_use(unit, token)->amd_only ||
        changes_is_closed(changes, token->offset))
      continue;
    if (unit->settings->native_warps) {
      report(changes, range_of(token, token), SEVERITY_ERROR, "unsupported-name",
             "Port this file without --warp native, or rewrite the kernel with rocWMMA.",
             "a WMMA fragment is spread over 32 lanes, which --warp native does not keep");
      return;
    }
    if (report_matrix_speed(unit, changes, token, is_slow_type(unit, element)))
      return;
  }
}
