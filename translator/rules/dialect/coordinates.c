// In CUDA threadIdx is a uint3, blockDim is a dim3, and each type converts to the other. In HIP the
// built-in variables convert only to dim3, and the types not at all. Such a value is spelt out
// member by member.
#include "reader/launch.h"
#include "reader/lookup.h"
#include "reader/match.h"
#include "reader/typed_prelude.h"
#include "reader/types.h"
#include "rules/rule.h"

static bool is_named(const Type *type, const char *name) {
  return g_strcmp0(type->name, name) == 0;
}

// Between the brackets of a launch, or as a size of cudaLaunchKernel and its kin.
static bool is_launch_size(const Unit *unit, Tokens value) {
  Launch launch;
  if (!token_in(value.first - 1, ", < <<") || !token_in(value.end, ", > >>"))
    return false;
  for (const Token *token = statement_start(value.first); token < value.first;
       token = token_after(token))
    if (launch_at(token, &launch))
      return value.first < launch.configuration.end;
  const Use *callee = value.first->parent ? unit_use_at(unit, value.first->parent - 1) : NULL;
  return callee && ROW_GET(callee->row, KERNEL);
}

static void spell_out(Changes *changes, const Token *value, bool as_size) {
  edit(changes, range_at(value->offset), EDIT_ADAPTED, as_size ? "dim3(" : "make_uint3(");
  edit(changes, range_at(value->end), EDIT_ADAPTED, ".x, %s.y, %s.z)", value->text, value->text);
}

// Where nothing converts it, as for `auto` or an operator, it gets the type that it has in CUDA.
static void convert_built_in(const Unit *unit, Changes *changes, const Token *value) {
  Tokens tokens = {value, value + 1};
  bool is_size = g_str_has_suffix(value->text, "Dim");
  if (token_in(value - 1, "+ - * / % == !=") || token_in(value + 1, "+ - * / % == !=")) {
    spell_out(changes, value, is_size);
    return;
  }
  if (!token_in(value + 1, "; , ) }") || match(value, "sizeof|decltype ( ^") ||
      is_launch_size(unit, tokens))
    return;
  const Type *wanted = type_wanted(unit, tokens);
  if (is_named(wanted, "uint3") || is_named(wanted, is_size ? BUILT_IN_SIZE : BUILT_IN_INDEX))
    spell_out(changes, value, is_size && !is_named(wanted, "uint3"));
}

// Any other expression is evaluated once, by the runtime.
static void convert(const Unit *unit, Changes *changes, Tokens value) {
  const Type *own = type_of(unit, value), *wanted = type_wanted(unit, value);
  bool to_size =
      is_named(own, "uint3") && (is_named(wanted, "dim3") || is_launch_size(unit, value));
  if (!to_size && !(is_named(own, "dim3") && is_named(wanted, "uint3")))
    return;
  if (value.first + 1 == value.end) {
    spell_out(changes, value.first, to_size);
    return;
  }
  surround(changes, range_over(value), ")", "cuport::to_%s(", to_size ? "dim3" : "uint3");
  need(changes, value.first, "cuport/vector_init.h");
}

static bool names_uint3(const Token *token) { return token_in(token, "uint3 make_uint3"); }

static bool names_dim3(const Token *token) {
  const Row *row = token->entry->name;
  return token_in(token, "dim3 blockDim gridDim") || (row && ROW_GET(row, KERNEL));
}

// A conversion takes both types. A launch's sizes are of dim3.
static bool may_convert(const Unit *unit) {
  if (!unit->holds_cuda || !search_may_find(&(Search){.unit = unit, .wanted = names_uint3}))
    return false;
  Launch launch;
  for (const Token *token = unit->source->tokens + 1; token->kind != TOKEN_END; token++)
    if (launch_at(token, &launch))
      return true;
  return search_may_find(&(Search){.unit = unit, .wanted = names_dim3});
}

// A whole value that is worth a parse: `a.size` or `make_uint3(...)`, where the name may be
// either's.
static bool is_triple(const Unit *unit, const Token *name, Tokens *value) {
  const Token *end = match(name, "$name (...)? [...]? @ ;|,|)|}|>|>>", &value->end);
  value->first = end ? postfix_start(name) : NULL;
  if (!value->first || !token_in(value->first - 1, "= ( , { return < <<"))
    return false;
  if (unit_use_at(unit, name))
    return match(name, "make_uint3 (") || match(name, "= ^ dim3 (");
  Resolution found = resolve(unit, name);
  const Token *type = found.definition ? found.definition->type : NULL;
  return found.is_ambiguous || (type && found.definition->name != name &&
                                token_in(lookup_type(unit, type), "uint3 dim3 auto"));
}

void rule_coordinates(const Unit *unit, Changes *changes) {
  changes->reason =
      "HIP converts neither threadIdx and its kin to uint3, nor uint3 and dim3 to each other.";
  FOR_EACH (const Use, use, unit->uses)
    if (use->binding == BOUND_TO_TOOLKIT && is_code(use->first) &&
        match(use->first, "!::|&|uint3|dim3 ^ threadIdx|blockIdx|blockDim|gridDim !."))
      convert_built_in(unit, changes, use->first);
  if (!may_convert(unit))
    return;
  Tokens value;
  for (const Token *token = unit->source->tokens + 1; token->kind != TOKEN_END; token++)
    if (token->kind == TOKEN_WORD && !unit_branch_use(unit, token)->nvidia_only &&
        is_triple(unit, token, &value))
      convert(unit, changes, value);
}
