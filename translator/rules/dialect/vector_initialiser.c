// CUDA's vectors are plain structures. HIP's have constructors: one value goes to every member,
// and too few values, designators and elided braces don't compile. So each vector in an
// initialiser gets all its members and its own braces. The walk follows C++'s rule for
// aggregates, through arrays and the project's structures, and stops where it cannot tell.
#include "files/read.h"
#include "reader/shapes.h"
#include "rules/rule.h"
#include "rules/shared/braced_values.h"
#include "rules/shared/type_text.h"

// The values of one pair of braces that are still to be placed.
typedef struct {
  const Tokens *next, *end;
} Values;

typedef struct {
  const Unit *unit;
  Changes *changes;
  int depth;
} Walk;

static void fill_braces(Walk *walk, Shape shape, const Token *brace);
static bool fill_object(Walk *walk, Shape shape, Values *values);

static void add_zeros(Walk *walk, const Token *after, guint count) {
  while (count-- > 0)
    edit(walk->changes, range_at(after->end), EDIT_ADAPTED, ", 0");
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

static void complete_vector(Walk *walk, guint length, Values values) {
  int position = 0;
  for (const Tokens *value = values.next; value < values.end; value++, position++) {
    for (; position < designated_member(*value); position++)
      edit(walk->changes, range_at(value->first->offset), EDIT_ADAPTED, "0, ");
    if (designated_member(*value) >= 0)
      edit(walk->changes, (Range){value->first->offset, value->first[3].offset}, EDIT_ADAPTED, "%s",
           "");
  }
  add_zeros(walk, values.end[-1].end - 1, length - MIN(length, (guint)position));
}

static bool is_left_to_compiler(const Token *brace) {
  return token_is(brace + 1, "cuport") && token_is(brace + 2, "::") &&
         token_in(brace + 3, "braced Members");
}

static void fill_vector(Walk *walk, const Token *type, const Token *brace, Values values) {
  guint length = members_of(walk->unit, type);
  Tokens first = *values.next;
  if (!may_complete(walk->unit, values) || token_is(first.first, "{") || is_left_to_compiler(brace))
    return;
  bool alone = values.next + 1 == values.end && designated_member(first) < 0;
  ValueKind kind = alone ? value_kind(walk->unit, first) : VALUE_SCALAR;
  if (length == 1 && token_in(brace - 1, "= , { return"))
    edit(walk->changes, range_at(brace->offset), EDIT_ADAPTED, "%s%s",
         brace[-1].end == brace->offset && token_is(brace - 1, "return") ? " " : "",
         spell_type(walk->unit, type));
  if (kind == VALUE_SCALAR) {
    complete_vector(walk, length, values);
  } else if (kind == VALUE_UNKNOWN && length > 1) {
    edit(walk->changes, range_at(first.first->offset), EDIT_ADAPTED, "cuport::braced<%s>(",
         spell_type(walk->unit, type));
    edit(walk->changes, range_at(first.end[-1].end), EDIT_ADAPTED, ")");
    need(walk->changes, brace, "cuport/vector_init.h");
  }
}

static bool brace_vector(Walk *walk, const Token *type, Values *values) {
  guint length = members_of(walk->unit, type);
  Values own = {values->next, values->next + MIN(length, values->end - values->next)};
  if (!may_complete(walk->unit, own))
    return false;
  edit(walk->changes, range_at(own.next->first->offset), EDIT_ADAPTED, "%s{",
       spell_type(walk->unit, type));
  complete_vector(walk, length, own);
  edit(walk->changes, range_at(own.end[-1].end[-1].end), EDIT_ADAPTED, "}");
  values->next = own.end;
  return true;
}

static bool fill_elements(Walk *walk, Shape array, Values *values, bool braced) {
  gint64 count = G_MAXINT;
  if (!braced && !lookup_value(walk->unit, inside(array.extent), &count))
    return false;
  array.extent = token_after(array.extent);
  while (count-- > 0 && values->next < values->end) {
    const Tokens *before = values->next;
    if (!fill_object(walk, array, values) || values->next == before)
      return false;
  }
  return true;
}

static bool fill_members(Walk *walk, const Token *type, Values *values) {
  const Definition *record = lookup(walk->unit, lookup_type(walk->unit, type));
  if (!record || record->kind != DEFINES_RECORD || tokens_find(record->head, ":") ||
      tokens_find(record->body, record->name->text) || tokens_find(record->body, "union struct"))
    return false;
  for (const Token *token = record->body.first;
       token < record->body.end && values->next < values->end; token = token_after(token)) {
    const Definition *member = lookup(walk->unit, token);
    if (token_is(token, ":") && !token_is(token - 1, "public"))
      return false;
    if (member && member->name == token && member->kind == DEFINES_VARIABLE &&
        !tokens_find(member->head, "static") && !fill_object(walk, shape_of(member), values))
      return false;
  }
  return true;
}

static bool fill_object(Walk *walk, Shape shape, Values *values) {
  Tokens value = *values->next;
  if (!shape.type || token_in(value.first, ". [") || walk->depth > LOOKUP_DEPTH)
    return false;
  bool is_scalar = shape.is_pointer ||
                   (type_size(walk->unit, shape.type) && !members_of(walk->unit, shape.type));
  bool placed = true;
  walk->depth++;
  if (token_is(value.first, "{"))
    fill_braces(walk, shape, values->next++->first);
  else if (is_array(shape) && value.first->kind != TOKEN_STRING)
    placed = fill_elements(walk, shape, values, false);
  else if (is_scalar || value_kind(walk->unit, value) == VALUE_VECTOR ||
           token_is(value.first + 1, "{") || g_str_has_prefix(value.first->text, "make_"))
    placed = is_one_value(walk->unit, *values->next++);
  else if (value_kind(walk->unit, value) != VALUE_SCALAR)
    placed = false;
  else if (members_of(walk->unit, shape.type))
    placed = brace_vector(walk, shape.type, values);
  else
    placed = fill_members(walk, shape.type, values);
  walk->depth--;
  return placed;
}

static int compare_to_directive(const void *brace, const void *directive) {
  const Token *open = brace, *hash = ((const Directive *)directive)->hash;
  return open->offset > hash->offset ? 1 : -(open->partner->offset < hash->offset);
}

static bool has_directive(const Source *source, const Token *brace) {
  return !brace->directive && source->directive_count &&
         bsearch(brace, source->directives, source->directive_count, sizeof(Directive),
                 compare_to_directive);
}

// Only the compiler can count these values.
static void leave_to_compiler(Walk *walk, const Token *type, const Token *brace) {
  if (is_left_to_compiler(brace))
    return;
  edit(walk->changes, range_at(brace->end), EDIT_ADAPTED, "cuport::Members<%s>{",
       spell_type(walk->unit, type));
  edit(walk->changes, range_at(brace->partner->offset), EDIT_ADAPTED, "}.vector");
  need(walk->changes, brace, "cuport/vector_init.h");
}

// The elements' places are unknown, so all must have their own braces.
static void fill_each_element(Walk *walk, Shape array, const Token *brace) {
  for (const Token *token = brace + 1; token < brace->partner; token = token_after(token))
    if (!token_in(token, "{ ,"))
      return;
  array.extent = token_after(array.extent);
  for (const Token *token = brace + 1; token < brace->partner; token = token_after(token))
    fill_braces(walk, array, token);
}

static bool is_pack(const Token *brace) {
  return expression_end(brace + 1) == brace->partner &&
         token_in(brace->partner - 1, "... __VA_ARGS__");
}

static void fill_braces(Walk *walk, Shape shape, const Token *brace) {
  if (!shape.type || shape.is_pointer || !brace->partner)
    return;
  bool is_vector = members_of(walk->unit, shape.type);
  if (!is_vector && type_size(walk->unit, shape.type))
    return;
  if (has_directive(walk->unit->source, brace) || is_pack(brace)) {
    if (is_array(shape))
      fill_each_element(walk, shape, brace);
    else if (is_vector && !token_is(brace + 1, ".") && brace->partner->branch == brace->branch)
      leave_to_compiler(walk, shape.type, brace);
    return;
  }
  g_autoptr(GArray) pieces = split_at_commas(inside(brace));
  guint count = pieces->len - (pieces->len && token_is(brace->partner - 1, ","));
  if (count == 0)
    return;
  Values values = {&g_array_index(pieces, Tokens, 0), &g_array_index(pieces, Tokens, count)};
  if (is_array(shape))
    fill_elements(walk, shape, &values, true);
  else if (is_vector)
    fill_vector(walk, shape.type, brace, values);
  else
    fill_members(walk, shape.type, &values);
}

void rule_vector_initialiser(const Unit *unit, Changes *changes) {
  // C sees plain structures in HIP too.
  if (!unit->holds_cuda || has_suffix_in(unit->source->path, "c"))
    return;
  Walk walk = {unit, changes, 0};
  FOR_EACH_TOKEN (token, unit->source) {
    if (token_is(token, "{") && !unit_branch_use(unit, token)->amd_only)
      fill_braces(&walk, shape_initialised(unit, token), token);
  }
}
