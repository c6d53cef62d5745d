// CUDA's vector types have no operators, so projects write their own; HIP's have some, and a call
// is then ambiguous or goes to HIP's. One of the project's that does the same as HIP's becomes a
// template, which yields. Any other is marked to win, so that it keeps its meaning.
#include "rules/rule.h"
#include "rules/shared/elementwise.h"
#include "rules/shared/namesakes.h"
#include "rules/shared/own_mark.h"

#define ARITHMETIC "+ - * / += -= *= /="
#define ON_INTEGERS "% & | ^ << >> == != %= &= |= ^= <<= >>="
// HIP's are no templates, so they tie with the project's.
#define TYING "* / += -= *= /= ++ --"
#define HALVES "half half2 __half __half2 nv_bfloat16 nv_bfloat162 __nv_bfloat16 __nv_bfloat162"
#define SINGLE_COMPLEX "cuComplex cuFloatComplex cufftComplex"
#define DOUBLE_COMPLEX "cuDoubleComplex cufftDoubleComplex"

typedef struct {
  const Unit *unit;
  Changes *changes;
  Signature signature;
  const Token *symbol;
  const Token *types[2]; // with aliases followed
  Operand operands[2];
} Operator;

static guint length_of(const Token *type) {
  return token_in(type, SINGLE_COMPLEX " " DOUBLE_COMPLEX) ? 2 : vector_length(type);
}

static bool read_operator(Operator *found, const Token *keyword) {
  found->symbol = keyword + 1;
  if (found->symbol->kind != TOKEN_OTHER || !signature_at(keyword + 2, &found->signature) ||
      found->signature.scope)
    return false;
  g_autoptr(GArray) parameters = signature_parameters(&found->signature);
  for (guint i = 0; i < 2 && parameters->len; i++) {
    const Parameter *each = &g_array_index(parameters, Parameter, MIN(i, parameters->len - 1));
    found->types[i] = lookup_type(found->unit, each->base);
    found->operands[i] = (Operand){each->name, length_of(found->types[i])};
  }
  return parameters->len > 0 && !token_in(found->signature.specifiers - 1, ". ->");
}

static void mark_to_win(const Operator *found, const char *part) {
  mark_as_own(found->changes, &found->signature, part);
}

// Nothing else may declare it, and its first word must be sure to belong to it.
static bool can_yield(const Operator *found) {
  const Signature *signature = &found->signature;
  const Token *first = signature->first;
  return !is_template(signature) && (signature_spaces(found->unit, signature) & SPACE_ON_DEMAND) &&
         first->branch == signature->name->branch &&
         (first->entry || token_in(first, "inline static")) &&
         !may_have_prototype(found->unit, signature);
}

static bool acts_as_hip(const Operator *found) {
  return is_elementwise(&found->signature, found->operands[0], found->operands[1]);
}

static void settle_two_vectors(const Operator *found) {
  const Signature *signature = &found->signature;
  if (!token_in(found->symbol, TYING) || is_template(signature) ||
      found->operands[0].length != found->operands[1].length)
    return;
  if (token_is(found->types[0], found->types[1]->text) && acts_as_hip(found) && can_yield(found))
    edit(found->changes, range_at(signature->first->offset), EDIT_ADAPTED,
         "template <class = void> ");
  else
    mark_to_win(found, "cuport/vector_operators.h");
}

static bool is_real(const Token *type) {
  return strstr(type->text, "float") || strstr(type->text, "double") ||
         strstr(type->text, "Complex");
}

static bool is_member_type(const Unit *unit, const Token *scalar, const Token *vector) {
  guint size = token_in(vector, SINGLE_COMPLEX)   ? 4
               : token_in(vector, DOUBLE_COMPLEX) ? 8
                                                  : type_size(unit, vector) / length_of(vector);
  return type_size(unit, scalar) == size && is_real(scalar) == is_real(vector);
}

static void warn(const Operator *found, const char *when) {
  report(found->changes, range_of(found->signature.name, found->symbol), SEVERITY_WARNING,
         "vector-operator", "Give it a name and call that, or check each use.",
         "HIP's member-by-member 'operator%s' is taken instead of this one %s", found->symbol->text,
         when);
}

// HIP's takes a scalar of any type, so it wins wherever the project's would convert the scalar.
// The runtime converts it to the members' type first.
static void settle_with_scalar(const Operator *found) {
  bool on_left = found->operands[0].length == 0;
  const Token *scalar = found->types[!on_left], *vector = found->types[on_left];
  if (token_in(found->symbol, ON_INTEGERS) && type_size(found->unit, scalar) &&
      has_body(&found->signature) && !acts_as_hip(found))
    warn(found, "when the scalar has another type");
  if (!token_in(found->symbol, ARITHMETIC))
    return;
  if (!type_size(found->unit, scalar)) {
    if (is_template(&found->signature))
      mark_to_win(found, MARK_PART);
  } else if (!is_member_type(found->unit, scalar, vector)) {
    warn(found, "when the scalar has another type");
  } else if (!acts_as_hip(found)) {
    need(found->changes, found->symbol, "cuport/vector_operators.h");
    if (!is_at_file_scope(found->symbol) && token_in(found->symbol, "+ - += -="))
      warn(found, "when the scalar has another type");
  }
}

// Such as `a.x * b.y`.
static bool mixes_members(Tokens body) {
  FOR_EACH_IN (token, body)
    if (token_is(token, ".") && token + 5 < body.end && token_in(token + 1, "x y") &&
        token_is(token + 2, "*") && token_is(token + 4, ".") && token_in(token + 5, "x y") &&
        !token_is(token + 1, token[5].text))
      return true;
  return false;
}

static bool is_template_parameter(const Signature *signature, const Token *type) {
  return tokens_find((Tokens){signature->first, signature->specifiers}, type->text) &&
         !token_is(type + 1, "<");
}

static void settle(const Operator *found) {
  const Signature *signature = &found->signature;
  Tokens body = inside(signature->end);
  if (found->operands[0].length && found->operands[1].length)
    settle_two_vectors(found);
  else if (found->operands[0].length || found->operands[1].length)
    settle_with_scalar(found);
  else if (token_in(found->types[0], HALVES) && token_in(found->types[1], HALVES))
    mark_to_win(found, MARK_PART);
  else if (is_macro_parameter(found->types[0]) && token_in(found->symbol, TYING) &&
           tokens_find(body, "x"))
    mark_to_win(found, "cuport/vector_operators.h");
  else if (is_template_parameter(signature, found->types[0]) && mixes_members(body))
    warn(found, "for float2 and its kin");
}

void rule_vector_operator(const Unit *unit, Changes *changes) {
  changes->reason =
      "HIP's vectors have this operator too, so a call would be ambiguous or go to HIP's.";
  if (!unit->holds_cuda)
    return;
  FOR_EACH_TOKEN (token, unit->source) {
    if (!token_is(token, "operator") || !is_code(token))
      continue;
    Operator found = {.unit = unit, .changes = changes};
    const BranchUse *use = unit_branch_use(unit, token);
    if (!use->nvidia_only && !use->amd_only && read_operator(&found, token))
      settle(&found);
  }
}
