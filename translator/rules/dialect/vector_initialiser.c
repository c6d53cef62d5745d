// CUDA's vectors are plain structures. HIP's have constructors: one value goes to every member,
// and too few values, designators and elided braces don't compile. So each vector in an
// initialiser gets all its members and its own braces. The walk follows C++'s rule for
// aggregates, through arrays and structures, and stops at a type that libclang does not know.
#include "base/file_kinds.h"
#include "reader/lookup.h"
#include "reader/match.h"
#include "rules/rule.h"
#include "rules/shared/brace_target.h"
#include "rules/spelling.h"

// The values of one pair of braces that are still to be placed.
typedef struct {
  const Tokens *next, *end;
} Values;

typedef struct {
  const Unit *unit;
  Changes *changes;
  GHashTable *filled; // the braces that were reached from outer ones
  char *written;      // the type of the outermost braces, if it is written and is a vector
} Walk;

static void fill_braces(Walk *walk, const Type *type, const Token *brace);
static bool fill_object(Walk *walk, const Type *type, Values *values);

// NULL if the vector has no one name.
static const char *vector_text(const Walk *walk, const Type *type) {
  return !type->varies
             ? spell_row(walk->unit, table_row(walk->unit->table, type->name, KIND_TYPE)).name
             : walk->written;
}

// The member that `.y = value` names, or -1.
static int designated_member(Tokens value) {
  return match(value.first, ". x|y|z|w =") ? (int)strcspn("xyzw", value.first[1].text) : -1;
}

// A macro or a pack may stand for several values.
static bool is_one_value(const Unit *unit, Tokens value) {
  for (const Token *token = value.first; token < value.end; token = token_after(token)) {
    const Definition *macro = lookup(unit, token);
    if (token_in(token, "... __VA_ARGS__") ||
        (macro && macro->kind == DEFINES_MACRO &&
         expression_end(macro->body.first) != macro->body.end))
      return false;
  }
  return true;
}

// Literals need no parse.
static const Type *value_type(const Unit *unit, Tokens value) {
  static const Type scalar = {.kind = TYPE_SCALAR};
  return match(value.first, "-? $number") == value.end ? &scalar : type_of(unit, value);
}

static bool is_scalar(const Type *type) {
  return type->kind == TYPE_INTEGER || type->kind == TYPE_SCALAR;
}

static bool may_complete(const Unit *unit, Values values) {
  int position = 0;
  for (const Tokens *value = values.next; value < values.end; value++, position++) {
    if (token_is(value->first, ".") && designated_member(*value) < position)
      return false;
    position = MAX(position, designated_member(*value));
    if (!is_one_value(unit, *value))
      return false;
  }
  return true;
}

static void complete_vector(Walk *walk, int length, Values values) {
  int position = 0;
  for (const Tokens *value = values.next; value < values.end; value++, position++) {
    for (; position < designated_member(*value); position++)
      edit(walk->changes, range_at(value->first->offset), EDIT_ADAPTED, "0, ");
    if (designated_member(*value) >= 0)
      edit(walk->changes, (Range){value->first->offset, value->first[3].offset}, EDIT_ADAPTED, "%s",
           "");
  }
  for (; position < length; position++)
    edit(walk->changes, range_at(values.end[-1].end[-1].end), EDIT_ADAPTED, ", 0");
}

static void fill_vector(Walk *walk, const Type *type, const Token *brace, Values values) {
  guint length = type_vector_length(walk->unit, type);
  Tokens first = *values.next;
  const char *name = vector_text(walk, type);
  if (!may_complete(walk->unit, values) || token_is(first.first, "{") || is_left_to_compiler(brace))
    return;
  // The constructor that takes one value is explicit.
  if (length == 1 && name && token_in(brace - 1, "= , { return"))
    edit(walk->changes, range_at(brace->offset), EDIT_ADAPTED, "%s%s",
         brace[-1].end == brace->offset && token_is(brace - 1, "return") ? " " : "", name);
  const Type *lone = length > 1 && lone_value(brace).first ? value_type(walk->unit, first) : NULL;
  if (!lone || is_scalar(lone)) {
    complete_vector(walk, (int)length, values);
  } else if (name && !type_vector_length(walk->unit, lone)) {
    surround(walk->changes, range_over(first), ")", "cuport::braced<%s>(", name);
    need(walk->changes, brace, "cuport/vector_init.h");
  }
}

static bool brace_vector(Walk *walk, const Type *type, Values *values) {
  guint length = type_vector_length(walk->unit, type);
  Values own = {values->next, values->next + MIN(length, values->end - values->next)};
  if (!may_complete(walk->unit, own))
    return false;
  edit(walk->changes, range_at(own.next->first->offset), EDIT_ADAPTED, "%s{",
       type->varies ? "" : vector_text(walk, type));
  complete_vector(walk, (int)length, own);
  edit(walk->changes, range_at(own.end[-1].end[-1].end), EDIT_ADAPTED, "}");
  values->next = own.end;
  return true;
}

static bool fill_parts(Walk *walk, const Type *type, Values *values, bool is_braced) {
  guint count = type->members ? type->members->len : is_braced ? G_MAXUINT : type->count;
  if (count == 0 || (!type->members && !type->element))
    return false;
  for (guint i = 0; i < count && values->next < values->end; i++)
    if (!fill_object(walk, type->members ? type->members->pdata[i] : type->element, values))
      return false;
  return true;
}

// Returns whether it took a value, and knows that it took the right ones.
static bool fill_object(Walk *walk, const Type *type, Values *values) {
  Tokens value = *values->next;
  if (token_is(value.first, "{"))
    return fill_braces(walk, type, values->next++->first), true;
  if (type->kind <= TYPE_DEPENDENT || token_in(value.first, ". ["))
    return false;
  bool is_vector = type_vector_length(walk->unit, type);
  bool is_whole =
      (!is_vector && !type->element && !type->members) || value.first->kind == TOKEN_STRING ||
      (is_vector && match(value.first, "$name (...)|{...}") == value.end &&
       unit_use_at(walk->unit, value.first) && g_str_has_suffix(value.first->text, type->name));
  const Type *given = is_whole ? NULL : value_type(walk->unit, value);
  if (given && (is_scalar(given) || type->element))
    return is_vector ? brace_vector(walk, type, values) : fill_parts(walk, type, values, false);
  if (given && given->kind == TYPE_TOOLKIT && type->members)
    return fill_parts(walk, type, values, false);
  return (!given || given->kind > TYPE_DEPENDENT) && is_one_value(walk->unit, *values->next++);
}

static int compare_to_directive(const void *brace, const void *directive) {
  const Token *open = brace, *hash = ((const Directive *)directive)->hash;
  return open->offset > hash->offset ? 1 : -(open->partner->offset < hash->offset);
}

// Only the compiler can count the values of a pack, or those under conditionals.
static bool has_uncounted_values(const Source *source, const Token *brace) {
  return (expression_end(brace + 1) == brace->partner &&
          token_in(brace->partner - 1, "... __VA_ARGS__")) ||
         (!brace->directive && source->directive_count &&
          bsearch(brace, source->directives, source->directive_count, sizeof(Directive),
                  compare_to_directive));
}

static void fill_uncounted(Walk *walk, const Type *type, const Token *brace) {
  if (type->element) {
    for (const Token *token = brace + 1; token < brace->partner; token = token_after(token))
      if (!token_in(token, "{ ,"))
        return;
    for (const Token *token = brace + 1; token < brace->partner; token = token_after(token))
      fill_braces(walk, type->element, token);
  } else if (type_vector_length(walk->unit, type) && vector_text(walk, type) &&
             !token_is(brace + 1, ".") && brace->partner->branch == brace->branch &&
             !is_left_to_compiler(brace)) {
    edit(walk->changes, range_at(brace->end), EDIT_ADAPTED, "cuport::Members<%s>{",
         vector_text(walk, type));
    edit(walk->changes, range_at(brace->partner->offset), EDIT_ADAPTED, "}.vector");
    need(walk->changes, brace, "cuport/vector_init.h");
  }
}

static void fill_braces(Walk *walk, const Type *type, const Token *brace) {
  if (type->kind < TYPE_ARRAY || !brace->partner || !g_hash_table_add(walk->filled, (Token *)brace))
    return;
  if (has_uncounted_values(walk->unit->source, brace)) {
    fill_uncounted(walk, type, brace);
    return;
  }
  g_autoptr(GArray) pieces = split_at_commas(inside(brace));
  guint count = pieces->len - (pieces->len && token_is(brace->partner - 1, ","));
  if (count == 0)
    return;
  Values values = {&g_array_index(pieces, Tokens, 0), &g_array_index(pieces, Tokens, count)};
  if (type_vector_length(walk->unit, type))
    fill_vector(walk, type, brace, values);
  else
    fill_parts(walk, type, &values, true);
}

// `float4 a = {` and `float4 a[] = {` need no parse, and are known in a macro's text too.
static void fill_written(Walk *walk, const Token *vector, int dimensions, const Token *brace) {
  Type element = {.kind = TYPE_TOOLKIT, .name = g_intern_string(vector->text)};
  fill_braces(walk, dimensions ? &(Type){.kind = TYPE_ARRAY, .element = &element} : &element,
              brace);
}

// Whether the brace is worth a parse. `int a[] = {` and `dim3 grid{` are not.
static bool may_make_vector(const Unit *unit, BraceTarget target) {
  const Token *type = target.written.first ? lookup_type(unit, target.written.end - 1) : NULL;
  return !type || vector_length(type) || !(type_size(unit, type) || lookup_type_row(unit, type));
}

// Returns whether the braces inside are settled too.
static bool fill_outermost(Walk *walk, const Token *brace) {
  const Unit *unit = walk->unit;
  BraceTarget target = brace_target(unit, brace);
  const Token *vector = written_vector(unit, target);
  if (target.is_inert || !may_make_vector(unit, target))
    return !target.is_inert && target.dimensions;
  g_autofree char *written = walk->written =
      target.dimensions ? NULL : brace_target_text(unit, target);
  if (vector && target.dimensions <= 1) {
    fill_written(walk, vector, target.dimensions, brace);
  } else {
    const Type *type = type_of(unit, (Tokens){brace, brace->partner + 1});
    fill_braces(walk, type->kind == TYPE_UNKNOWN ? type_of(unit, target.typed) : type, brace);
  }
  walk->written = NULL;
  return false;
}

static bool is_vector(const Token *token) { return vector_length_named(token); }

void rule_vector_initialiser(const Unit *unit, Changes *changes) {
  // C sees plain structures in HIP too.
  if (!unit->holds_cuda || has_suffix_in(unit->source->path, "c") ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_vector}))
    return;
  changes->reason = "CUDA sets the members that a vector's initialiser leaves out to zero; HIP's "
                    "vectors need them all.";
  g_autoptr(GHashTable) filled = g_hash_table_new(NULL, NULL);
  Walk walk = {unit, changes, filled, NULL};
  FOR_EACH_TOKEN (token, unit->source) {
    if (*token->text != '{' || !holds_values(token) || g_hash_table_contains(filled, token))
      continue;
    const BranchUse *use = unit_branch_use(unit, token);
    if (!use->amd_only && !use->nvidia_only && fill_outermost(&walk, token))
      token = token->partner;
  }
}
