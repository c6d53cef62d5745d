// nvcc gives a function every execution space that any of its declarations names. To clang,
// declarations that differ in them are different functions, so each gets those of the others.
#include "rules/dialect/execution_space.h"

#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/namesakes.h"

#define IGNORED_IN_TYPES "const struct __restrict__ __restrict"

static bool same_type(Tokens a, Tokens b) {
  for (;; a.first++, b.first++) {
    while (a.first < a.end && token_in(a.first, IGNORED_IN_TYPES))
      a.first++;
    while (b.first < b.end && token_in(b.first, IGNORED_IN_TYPES))
      b.first++;
    if (a.first == a.end || b.first == b.end)
      return a.first == a.end && b.first == b.end;
    if (!token_is(a.first, b.first->text))
      return false;
  }
}

// A `const` that a pointer or a reference reaches tells overloads apart.
static bool is_of_const(Tokens type) {
  const Token *indirection = tokens_find(type, "* &");
  return indirection && tokens_find((Tokens){type.first, indirection}, "const");
}

// `template <> int f<int>(int)` and `template int f<int>(int)`.
static bool is_instance(const Signature *signature) {
  return is_template(signature) && !signature->scope && !match(signature->first, "template < !>");
}

static bool is_const_member(const Signature *signature) {
  return match(signature->parameters, "(...) const");
}

bool is_same_function(const Signature *earlier, const Signature *later) {
  if (!are_overloads(earlier, later) || is_const_member(earlier) != is_const_member(later))
    return false;
  g_autoptr(GArray) left = signature_parameters(earlier), right = signature_parameters(later);
  if (left->len != right->len)
    return false;
  if (is_instance(later))
    return is_template(earlier) && !is_instance(earlier);
  if ((has_body(earlier) && has_body(later)) || (earlier->in_class && later->in_class) ||
      (!later->scope && is_template(earlier) != is_template(later)))
    return false;
  for (guint i = 0; i < left->len; i++) {
    Tokens a = g_array_index(left, Parameter, i).type, b = g_array_index(right, Parameter, i).type;
    if (!same_type(a, b) || is_of_const(a) != is_of_const(b))
      return false;
  }
  return true;
}

static void add_spaces(Changes *changes, const Signature *signature, guint missing) {
  const Token *place = match(signature->specifiers, "extern $string");
  place = place ? place : signature->specifiers;
  changes->reason = "nvcc gives a function the execution spaces of all its declarations; clang "
                    "wants them on each.";
  edit(changes, range_at(place->offset), EDIT_ADAPTED, "%s%s",
       missing & SPACE_HOST ? "__host__ " : "", missing & SPACE_DEVICE ? "__device__ " : "");
}

// The spaces of all its declarations; 0 if they cannot be told. `in_header` gets those of one that
// this file cannot change, and stays as it is if there is none.
static guint joint_spaces(const Unit *unit, const GPtrArray *candidates, const Signature *signature,
                          guint *in_header) {
  guint joint = 0;
  FOR_EACH_POINTER (const Signature, other, candidates) {
    // Addresses order only the signatures of one file.
    bool is_earlier = !unit_owns(unit, other->name) || other < signature;
    if (other == signature ||
        !is_same_function(is_earlier ? other : signature, is_earlier ? signature : other))
      continue;
    guint spaces = signature_spaces(unit, other) & (SPACE_ANY | SPACE_UNKNOWN);
    if (is_instance(signature) && is_earlier && joint && joint != spaces)
      return 0;
    joint |= spaces;
    if (is_earlier && (!unit_owns(unit, other->name) || is_instance(signature)))
      *in_header = spaces;
  }
  joint |= signature_spaces(unit, signature) & (SPACE_ANY | SPACE_UNKNOWN);
  return joint & (SPACE_UNKNOWN | SPACE_GLOBAL) ? 0 : joint;
}

static void unite(const Unit *unit, Changes *changes, const GPtrArray *candidates,
                  const Signature *signature) {
  guint fixed = SPACE_UNKNOWN, joint = joint_spaces(unit, candidates, signature, &fixed);
  if (!(joint & SPACE_DEVICE))
    return;
  guint missing = joint & ~signature_spaces(unit, signature);
  // A plain declaration of a free function is only an overload that nothing defines.
  bool is_idle = fixed == 0 && joint == SPACE_DEVICE && !signature->scope;
  if (fixed != SPACE_UNKNOWN && fixed != joint && !is_idle)
    report(changes, range_of(signature->name, signature->name), SEVERITY_ERROR, "execution-space",
           "Write the same __host__ and __device__ on both.",
           "'%s' runs in other places than its first declaration says", signature->name->text);
  else if (missing && signature->specifiers->branch == signature->name->branch)
    add_spaces(changes, signature, missing);
}

// It is the same for any two declarations of one function.
static guint hash_of_types(const Signature *signature) {
  g_autoptr(GArray) parameters = signature_parameters(signature);
  guint hash = parameters->len;
  FOR_EACH (const Parameter, parameter, parameters)
    FOR_EACH_IN (token, parameter->type)
      hash = token_in(token, IGNORED_IN_TYPES) ? hash : hash * 31 + token->hash;
  return hash;
}

static bool spaces_differ(const Unit *unit, const GPtrArray *namesakes) {
  guint any = 0, all = SPACE_ANY;
  FOR_EACH_POINTER (const Signature, signature, namesakes) {
    guint spaces = signature_spaces(unit, signature) & SPACE_ANY;
    any |= spaces;
    all &= spaces;
  }
  return any != all && (any & SPACE_DEVICE);
}

static void unite_all(const Unit *unit, Changes *changes, const GPtrArray *namesakes) {
  g_autoptr(GHashTable) by_types = groups_new();
  g_autoptr(GPtrArray) templates = g_ptr_array_new();
  FOR_EACH_POINTER (Signature, signature, namesakes) {
    if (is_instance(signature))
      continue;
    groups_add(by_types, hash_of_types(signature), signature);
    if (is_template(signature))
      g_ptr_array_add(templates, signature);
  }
  FOR_EACH_POINTER (const Signature, signature, namesakes)
    if (unit_owns(unit, signature->name))
      unite(unit, changes,
            is_instance(signature) ? templates : groups_get(by_types, hash_of_types(signature)),
            signature);
}

void rule_execution_space(const Unit *unit, Changes *changes) {
  if (!unit->has_device_code)
    return;
  FOR_EACH (const Signature, signature, signatures_find(unit->file)) {
    const GPtrArray *own = namesakes_in(unit->file, signature);
    if (own->pdata[own->len - 1] != signature)
      continue;
    g_autoptr(GPtrArray) namesakes = namesakes_of(unit, signature);
    if (namesakes->len > 1 && spaces_differ(unit, namesakes))
      unite_all(unit, changes, namesakes);
  }
}
