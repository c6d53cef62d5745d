// From Hopper on, atomicCAS and atomicExch take any type of 16 bytes. AMD GPUs have no such
// instruction, and a lock in its place could hang, so the call is reported.
#include "reader/lookup.h"
#include "rules/rule.h"
#include "rules/shared/has_role.h"

static bool is_wide_word(const Unit *unit, const Token *type) {
  return token_in(type, "__int128 __int128_t __uint128_t") || type_size(unit, type) == 16;
}

// CUDA wants a structure aligned to 16 bytes. Any other goes to an overload of the project's.
static bool is_wide(const Unit *unit, const Token *type) {
  type = lookup_type(unit, type);
  const Definition *record = lookup(unit, type);
  if (!record || record->kind != DEFINES_RECORD)
    return is_wide_word(unit, type);
  FOR_EACH_IN (token, record->body)
    if (token->kind == TOKEN_WORD && is_wide_word(unit, token))
      return true;
  return tokens_find(record->head, "16") != NULL;
}

// For a cast, `p + i`, `&a[i]` or `&s.member`; NULL for any other address.
static const Token *type_pointed_to(const Unit *unit, Tokens address) {
  const Token *first = address.first;
  const Token *cast_end = token_is(first, "(")                  ? first->partner
                          : token_is(first, "reinterpret_cast") ? template_close(first + 1)
                                                                : NULL;
  if (cast_end)
    return token_is(cast_end - 1, "*") ? cast_end - 2 : NULL;
  int depth = token_is(first, "&");
  const Token *name = first + depth;
  while (token_in(after_subscripts(name), ". ->") && after_subscripts(name)[1].kind == TOKEN_WORD)
    name = after_subscripts(name) + 1;
  const Definition *variable = lookup(unit, name);
  if (!variable || variable->kind != DEFINES_VARIABLE || (!variable->owner && variable->earlier) ||
      token_in(after_subscripts(name), "( ::"))
    return NULL;
  for (const Token *extent = variable->name + 1; token_is(extent, "[");
       extent = token_after(extent))
    depth++;
  for (const Token *index = name + 1; token_is(index, "["); index = token_after(index))
    depth--;
  return depth + variable->is_pointer == 1 ? variable->type : NULL;
}

void rule_wide_atomics(const Unit *unit, Changes *changes) {
  FOR_EACH (const Use, use, unit->uses) {
    const Token *name = use->first;
    if (!has_role(name, ROLE(COMPARE_SWAP) | ROLE(SWAP)) || unit_branch_use(unit, name)->amd_only)
      continue;
    g_autoptr(GArray) arguments = call_arguments(name);
    const Token *type = arguments && arguments->len
                            ? type_pointed_to(unit, g_array_index(arguments, Tokens, 0))
                            : NULL;
    if (type && is_wide(unit, type) && !lookup(unit, name))
      report(changes, range_of(name, name), SEVERITY_ERROR, "unsupported-form",
             "Pack the value into 64 bits, or swap an index to it.",
             "AMD GPUs have no '%s' of 128 bits", name->text);
  }
}
