// In CUDA threadIdx is a uint3, blockDim is a dim3, and each type converts to the other. In HIP the
// built-in variables convert only to dim3, and the types not at all. Such a value is spelt out
// member by member.
#include "reader/launch.h"
#include "rules/rule.h"
#include "rules/shared/namesakes.h"

typedef enum { UNKNOWN, OTHER, UINT3, DIM3 } Triple;

typedef struct {
  const Unit *unit;
  Changes *changes;
  GArray *signatures; // NULL until a call is met
  GHashTable *by_name;
} Converter;

static Triple triple_of_type(const Unit *unit, const Token *type) {
  type = type ? lookup_type(unit, type) : NULL;
  return !type ? UNKNOWN : token_is(type, "uint3") ? UINT3 : token_is(type, "dim3") ? DIM3 : OTHER;
}

static Triple triple_of_variable(const Unit *unit, const Token *name) {
  const Definition *variable = lookup(unit, name);
  if (!variable || variable->kind != DEFINES_VARIABLE)
    return UNKNOWN;
  return variable->is_pointer || token_is(variable->name + 1, "[")
             ? OTHER
             : triple_of_type(unit, variable->type);
}

static const GPtrArray *functions_called(Converter *converter, const Token *callee) {
  if (!converter->signatures) {
    converter->signatures = signatures_reached(converter->unit);
    FOR_EACH (const Signature, each, converter->signatures)
      groups_add(converter->by_name, each->name->hash, each);
  }
  return groups_get(converter->by_name, callee->hash);
}

// What every function of that name takes at the value's place; OTHER if they differ.
static Triple wanted_by_call(Converter *converter, const Token *callee, const Token *value) {
  const Unit *unit = converter->unit;
  g_autoptr(GArray) before = split_at_commas((Tokens){value->parent + 1, value + 1});
  const GPtrArray *signatures = functions_called(converter, callee);
  Triple wanted = UNKNOWN;
  FOR_EACH_POINTER (const Signature, signature, signatures) {
    if (!token_is(signature->name, callee->text))
      continue;
    g_autoptr(GArray) parameters = signature_parameters(signature);
    if (parameters->len < before->len)
      continue;
    Triple taken = triple_of_type(unit, g_array_index(parameters, Parameter, before->len - 1).base);
    wanted = wanted == UNKNOWN || wanted == taken ? taken : OTHER;
  }
  return wanted;
}

static Triple wanted_in_brackets(Converter *converter, const Token *value) {
  const Unit *unit = converter->unit;
  const Token *callee = value->parent - 1;
  const Token *arguments = token_is(callee, ">") ? template_open(callee) : NULL;
  callee = arguments ? arguments - 1 : callee;
  if (!token_is_name(callee) || !is_code(callee))
    return UNKNOWN;
  if (token_in(callee, "dim3 uint3") || token_in(callee - 1, "dim3 uint3"))
    return triple_of_type(unit, callee - !token_in(callee, "dim3 uint3"));
  const Use *use = unit_use_at(unit, callee);
  if (use)
    return ROW_GET(use->row, KERNEL) ? DIM3 : UNKNOWN;
  return wanted_by_call(converter, callee, value);
}

static bool is_launch_size(const Token *value) {
  Launch launch;
  for (const Token *token = statement_start(value); token < value; token = token_after(token))
    if (launch_at(token, &launch))
      return value < launch.configuration.end && token_in(value + 1, ", > >>");
  return false;
}

static Triple wanted_at(Converter *converter, const Token *value) {
  const Unit *unit = converter->unit;
  if (token_in(value - 1, ", < <<") && is_launch_size(value))
    return DIM3;
  if (token_in(value - 1, "+ - * / % == !=") || token_in(value + 1, "+ - * / % == !="))
    return OTHER;
  if (!token_in(value + 1, "; , ) }"))
    return UNKNOWN;
  if (token_is(value - 1, "=") && token_is_name(value - 2))
    return triple_of_variable(unit, value - 2);
  if (token_is(value - 1, ")") && token_is_name(value - 2) && token_is(value - 3, "("))
    return triple_of_type(unit, value - 2);
  const Definition *function = token_is(value - 1, "return") ? lookup_owner(unit, value) : NULL;
  if (function)
    return triple_of_type(unit, function->type);
  return value->parent && token_in(value - 1, "( , {") ? wanted_in_brackets(converter, value)
                                                       : UNKNOWN;
}

static void spell_out(Changes *changes, const Token *value, Triple triple) {
  edit(changes, range_at(value->offset), EDIT_ADAPTED, triple == DIM3 ? "dim3(" : "make_uint3(");
  edit(changes, range_at(value->end), EDIT_ADAPTED, ".x, %s.y, %s.z)", value->text, value->text);
}

static void convert_built_in(Converter *converter, const Token *value) {
  Triple wanted = wanted_at(converter, value);
  if (wanted == OTHER)
    spell_out(converter->changes, value, g_str_has_suffix(value->text, "Dim") ? DIM3 : UINT3);
  else if (wanted == UINT3)
    spell_out(converter->changes, value, UINT3);
}

static void convert_variable(Converter *converter, const Token *value) {
  const Unit *unit = converter->unit;
  Triple own = triple_of_variable(unit, value);
  if (own < UINT3 || lookup(unit, value)->name == value)
    return;
  Triple wanted = wanted_at(converter, value);
  if (wanted >= UINT3 && wanted != own)
    spell_out(converter->changes, value, wanted);
}

static bool stands_alone(const Token *word) {
  return is_code(word) && !token_in(word - 1, ". -> :: & ##") && !token_in(word + 1, ". ##");
}

void rule_coordinates(const Unit *unit, Changes *changes) {
  g_autoptr(GHashTable) by_name = groups_new();
  Converter converter = {unit, changes, NULL, by_name};
  bool has_uint3 = false;
  FOR_EACH (const Use, use, unit->uses) {
    has_uint3 |= token_is(use->first, "uint3");
    if (use->binding == BOUND_TO_TOOLKIT && stands_alone(use->first) &&
        token_in(use->first, "threadIdx blockIdx blockDim gridDim"))
      convert_built_in(&converter, use->first);
  }
  if (has_uint3)
    FOR_EACH_TOKEN (token, unit->source)
      if (token->kind == TOKEN_WORD && stands_alone(token) && !unit_use_at(unit, token) &&
          !unit_branch_use(unit, token)->nvidia_only)
        convert_variable(&converter, token);
  g_clear_pointer(&converter.signatures, g_array_unref);
}
