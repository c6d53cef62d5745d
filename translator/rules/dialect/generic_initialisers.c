// `T{1}` sets the first member of a CUDA vector, and every member of a HIP one. Where T is a
// template's parameter that the code gives a vector, or an alias that is one in some builds, the
// compiler is left to choose. A header cannot know what its includers give it, so they report it.
#include "files/read.h"
#include "reader/shapes.h"
#include "rules/rule.h"
#include "rules/shared/type_text.h"
#include "rules/shared/vector_templates.h"

typedef struct {
  const Unit *unit;
  Changes *changes;
  GHashTable *given;    // NULL until a brace depends on it
  GHashTable *reported; // the calls
} Mender;

// The value, if the braces hold just one that is no list or designator; or else none.
static Tokens lone_value(const Token *brace) {
  Tokens value = {brace + 1, expression_end(brace + 1)};
  bool is_alone = value.end + token_is(value.end, ",") == brace->partner &&
                  !token_in(value.first, "{ .") && !token_is(value.end - 1, "...") &&
                  value.end->branch == brace->branch && value.first->branch == brace->branch;
  return is_alone ? value : (Tokens){0};
}

static bool is_zero(Tokens value) {
  return value.first + 1 == value.end && token_in(value.first, "0 0u 0U 0. 0.0 0.f 0.0f");
}

// A zero in every member is right, wherever HIP's explicit constructor may be called.
static bool means_the_same(const Unit *unit, Shape shape, const Token *brace, Tokens value) {
  if (is_zero(value))
    return !is_array(shape) && !token_in(brace - 1, "= return");
  const Token *name = value.first + token_is(value.first, "*");
  const Definition *variable = after_subscripts(name) == value.end ? lookup(unit, name) : NULL;
  bool is_copy = variable && variable->type && token_is(variable->type, shape.type->text);
  bool is_temporary =
      token_in(value.end - 1, ") }") &&
      tokens_find((Tokens){value.first, token_before(value.end)}, shape.type->text) &&
      postfix_start(token_before(value.end) - 1) == value.first + token_is(value.first, "typename");
  return is_copy || is_temporary || tokens_find(value, "braced");
}

static void rewrite(Mender *mender, const Token *type, Tokens value) {
  Changes *changes = mender->changes;
  bool zero = is_zero(value);
  edit(changes, range_at(value.first->offset), EDIT_ADAPTED, zero ? "%s{" : "cuport::braced<%s>(",
       spell_type(mender->unit, type));
  edit(changes, range_at(value.end[-1].end), EDIT_ADAPTED, zero ? "}" : ")");
  need(changes, value.first, zero ? NULL : "cuport/vector_init.h");
}

static void report_call(Mender *mender, const Token *call, const Token *holder, const Token *type) {
  if (unit_owns(mender->unit, call) && g_hash_table_add(mender->reported, (Token *)call))
    report(
        mender->changes, range_of(call, call), SEVERITY_WARNING, "vector-initialiser",
        "There, write cuport::braced<T>(value) from \"cuport/vector_init.h\" for T{value}, and "
        "{} for {0}.",
        "this makes '%s' a vector in '%s', where HIP reads one value in braces as every member's",
        type->text, holder->text);
}

static void check_brace(Mender *mender, const Token *brace) {
  const Unit *unit = mender->unit;
  Tokens value = lone_value(brace);
  Shape shape = value.first != value.end ? shape_initialised(unit, brace) : (Shape){0};
  if (!shape.type || shape.is_pointer || means_the_same(unit, shape, brace, value))
    return;
  const Token *type = lookup_type(unit, shape.type), *holder = type_parameter(unit, type).holder;
  if (!type->entry && is_sometimes_vector(unit, type)) {
    if (unit_owns(unit, brace))
      rewrite(mender, shape.type, value);
    return;
  }
  if (!holder)
    return;
  mender->given = mender->given ? mender->given : templates_given_vectors(unit);
  const Token *call = g_hash_table_lookup(mender->given, holder->text);
  // A macro's parameter before a brace may as well be a variable's name.
  if (call && unit_owns(unit, brace) && !is_macro_parameter(type))
    rewrite(mender, shape.type, value);
  else if (call)
    report_call(mender, call, holder, type);
}

// Most braces hold statements.
static bool may_hold_value(const Token *token) {
  return token->partner > token && token_is(token, "{") && !token_is(token->partner - 1, ";") &&
         !(token_is(token - 1, ")") && token_is(token->partner - 1, "}"));
}

static bool is_vector(const Token *token) { return vector_length(token) > 1; }

void rule_generic_initialisers(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || has_suffix_in(unit->source->path, "c") ||
      !search_may_find(&(Search){.unit = unit, .wanted = is_vector}))
    return;
  g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
  Mender mender = {unit, changes, NULL, reported};
  FOR_EACH_POINTER (const File, file, unit->files)
    FOR_EACH_TOKEN (token, file->source) {
      const BranchUse *use =
          may_hold_value(token) ? &file->branch_uses[token->branch->index] : NULL;
      if (use && !use->amd_only && !use->nvidia_only)
        check_brace(&mender, token);
    }
  g_clear_pointer(&mender.given, g_hash_table_unref);
}
