// `T{1}` sets the first member of a CUDA vector, and every member of a HIP one. Where the type
// depends on a template's argument or on the build, the compiler is left to choose: always in
// device code, and in host code where some instance has a vector. A header cannot know what its
// includers give it, nor a macro what its uses do, so those report it.
#include "base/file_kinds.h"
#include "reader/match.h"
#include "reader/scopes.h"
#include "reader/signatures.h"
#include "rules/rule.h"
#include "rules/shared/brace_target.h"

static bool is_zero(Tokens value) {
  return value.first + 1 == value.end && token_in(value.first, "0 0u 0U 0. 0.0 0.f 0.0f");
}

// A zero in every member is right, wherever HIP's explicit constructor may be called.
static bool is_sure_to_differ(BraceTarget target, const Token *brace, Tokens value) {
  return !is_zero(value) || target.dimensions || token_in(brace - 1, "= return");
}

// The `{1}` of `T x = {1}`, in a template or under an alias: one value, and no plain type.
static bool is_candidate(const Unit *unit, const Token *brace) {
  const BranchUse *use = &file_of(brace)->branch_uses[brace->branch->index];
  if (*brace->text != '{' || brace->directive || use->amd_only || use->nvidia_only ||
      !holds_values(brace) || is_left_to_compiler(brace))
    return false;
  Tokens value = lone_value(brace);
  BraceTarget target = value.first ? brace_target(unit, brace) : (BraceTarget){0};
  const Token *type = target.written.first ? lookup_type(unit, target.written.end - 1) : NULL;
  return target.typed.first != target.typed.end && is_sure_to_differ(target, brace, value) &&
         !(type && (type_size(unit, type) || type->entry));
}

static bool is_in_device_template(const Unit *unit, const Token *brace) {
  const Definition *function = lookup_owner(brace);
  return function && spaces_in(unit, function->head) & (SPACE_DEVICE | SPACE_GLOBAL) &&
         is_in_template(brace);
}

static bool makes_partial_vector(const Unit *unit, const Token *brace) {
  FOR_EACH (const PartialVector, each, types_partial_vectors(unit, brace))
    if (each->brace == brace)
      return true;
  return false;
}

// `T copy{seed}` with a T for a seed, and `T x = {T{0}}`.
static bool is_copy(const Unit *unit, const Type *type, Tokens value) {
  return type->name && type->name == type_of(unit, value)->name;
}

static void rewrite(const Unit *unit, Changes *changes, const Token *brace, bool has_vectors) {
  BraceTarget target = brace_target(unit, brace);
  Tokens value = lone_value(brace);
  const Type *type = type_of(unit, target.typed);
  type = type->element && target.dimensions == 1 ? type->element : type;
  g_autofree char *name = brace_target_text(unit, target);
  if (type->kind != TYPE_DEPENDENT || !name || is_copy(unit, type, value) ||
      !(is_in_device_template(unit, brace) ||
        (has_vectors && (type->varies || makes_partial_vector(unit, brace)))))
    return;
  bool is_plain_zero = is_zero(value) && target.written.first;
  surround(changes, range_over(value), is_plain_zero ? "}" : ")",
           is_plain_zero ? "%s{" : "cuport::braced<%s>(", name);
  need(changes, value.first, is_plain_zero ? NULL : "cuport/vector_init.h");
}

static void report_given_vector(Changes *changes, const Token *call, const Token *brace) {
  report(changes, range_of(call, call), SEVERITY_WARNING, "vector-initialiser",
         "There, write cuport::braced<T>(value) from \"cuport/vector_init.h\" for T{value}, and {} "
         "for {0}.",
         "this makes '%s' a vector in '%s', where HIP reads one value in braces as every member's",
         brace[-1 - token_is(brace - 1, "=")].text, call->text);
}

// Asked of the headers' host templates, which their own ports leave alone.
static bool has_open_braces(const Unit *unit, const File *header) {
  FOR_EACH_TOKEN (token, header->source)
    if (is_candidate(unit, token) && is_in_template(token) && !is_in_device_template(unit, token))
      return true;
  return false;
}

static void report_header_templates(const Unit *unit, Changes *changes) {
  bool is_worth_a_parse = false;
  FOR_EACH_POINTER (const File, file, unit->files)
    is_worth_a_parse = is_worth_a_parse || (file != unit->file && has_open_braces(unit, file));
  if (!is_worth_a_parse)
    return;
  g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
  FOR_EACH (const PartialVector, each, types_partial_vectors(unit, unit->source->tokens + 1))
    if (each->origin && !unit_owns(unit, each->brace) && is_candidate(unit, each->brace) &&
        !is_in_device_template(unit, each->brace) &&
        g_hash_table_add(reported, (Token *)each->origin))
      report_given_vector(changes, each->origin, each->brace);
}

// `ONE(int4)`, after `#define ONE(T) T{1}`.
static void report_macro_use(const Unit *unit, Changes *changes, const Token *vector) {
  const Token *call = vector->parent ? vector->parent - 1 : NULL;
  const Definition *macro = call && match(vector, "(|, ^ $name )|,") ? lookup(unit, call) : NULL;
  if (!macro || macro->kind != DEFINES_MACRO)
    return;
  FOR_EACH_IN (brace, macro->body) {
    Tokens value = *brace->text == '{' && holds_values(brace) ? lone_value(brace) : (Tokens){0};
    BraceTarget target = value.first ? brace_target(unit, brace) : (BraceTarget){0};
    if (target.written.first && is_macro_parameter(target.written.first) &&
        !is_left_to_compiler(brace) && is_sure_to_differ(target, brace, value)) {
      report_given_vector(changes, call, brace);
      return;
    }
  }
}

static bool is_vector(const Token *token) { return vector_length_named(token) > 1; }

void rule_generic_initialisers(const Unit *unit, Changes *changes) {
  if (!unit->holds_cuda || has_suffix_in(unit->source->path, "c"))
    return;
  changes->reason = "The type may be a vector, where one value in braces sets one member in CUDA "
                    "and all of them in HIP.";
  bool has_vectors = search_may_find(&(Search){.unit = unit, .wanted = is_vector});
  FOR_EACH_TOKEN (token, unit->source)
    if (*token->text == '{' && is_candidate(unit, token) &&
        (has_vectors || is_in_device_template(unit, token)))
      rewrite(unit, changes, token, has_vectors);
  if (!has_vectors)
    return;
  report_header_templates(unit, changes);
  FOR_EACH (const Use, use, unit->uses)
    if (vector_length(use->first) > 1)
      report_macro_use(unit, changes, use->first);
}
