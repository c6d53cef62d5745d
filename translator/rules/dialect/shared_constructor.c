// Declarations of `__shared__` variables that clang refuses. nvcc runs no constructor for them,
// takes `extern` on anything but an array of unknown size as a definition, and ignores
// `__device__`. A generator's state has a constructor only in ROCm, so other variables that hold
// one are refused too.
#include "reader/signatures.h"
#include "rules/rule.h"
#include "rules/shared/has_role.h"
#include "rules/shared/occurrences.h"

// Why a type's default constructor does something.
enum { IN_CUDA_TOO = 1, IN_ROCM_ALONE = 2 };

static guint construction(const Unit *unit, const Token *type, int depth);

static bool takes_no_arguments(const Token *open) {
  g_autoptr(GArray) parameters = split_at_commas(inside(open));
  return parameters->len == 0 || token_is(open + 1, "void") ||
         tokens_find(g_array_index(parameters, Tokens, 0), "=");
}

// clang takes only `__device__ Type() {}` and `Type() = default`.
static bool is_busy_constructor(const Unit *unit, const Definition *record, const Token *name) {
  if (!token_is(name, record->name->text) || !token_is(name + 1, "(") ||
      token_in(name - 1, "~ = operator") || !takes_no_arguments(name + 1))
    return false;
  const Token *after = token_after(name + 1);
  after += token_is(after, "noexcept");
  bool on_device = spaces_in(unit, (Tokens){statement_start(name), name}) &
                   (SPACE_DEVICE | SPACE_CONSTEXPR | SPACE_UNKNOWN);
  return !token_is(after, "=") &&
         !(on_device && token_is(after, "{") && after->partner == after + 1);
}

static guint member_construction(const Unit *unit, const Token *name, int depth) {
  if (!token_in(name + 1, "= ; , [ {") || token_in(name, "const noexcept operator default"))
    return 0;
  const Definition *member = lookup(unit, name);
  if (!member || member->name != name || member->kind != DEFINES_VARIABLE ||
      tokens_find(member->head, "static"))
    return 0;
  if (member->body.first < member->body.end)
    return IN_CUDA_TOO;
  return member->is_pointer ? 0 : construction(unit, member->type, depth + 1);
}

static guint construction(const Unit *unit, const Token *type, int depth) {
  if (!type || depth == LOOKUP_DEPTH)
    return 0;
  type = lookup_type(unit, type);
  const Definition *record = lookup(unit, type);
  while (record && record->kind != DEFINES_RECORD)
    record = record->earlier;
  if (!record && has_role(type, ROLE(RANDOM_STATE)))
    return IN_ROCM_ALONE;
  if (!record)
    return token_is(type, "dim3") || (token_is(type - 1, "::") && token_in(type, "complex pair"))
               ? IN_CUDA_TOO
               : 0;
  const Token *base = tokens_find(record->head, ":") ? record->head.end - 1 : NULL;
  guint causes = construction(unit, base, depth + 1);
  for (const Token *word = record->body.first; !(causes & IN_CUDA_TOO) && word < record->body.end;
       word = token_after(word))
    if (word->kind == TOKEN_WORD)
      causes |= is_busy_constructor(unit, record, word) ? IN_CUDA_TOO
                                                        : member_construction(unit, word, depth);
  return causes;
}

// A template's parameter counts if the file names the function with such a type.
static bool may_be_constructed(const Unit *unit, Occurrences *words, const Token *type) {
  const Definition *function = lookup_owner(type);
  if (!function || lookup(unit, type) || !tokens_find(function->head, "template") ||
      !tokens_find(function->head, type->text))
    return construction(unit, type, 0);
  FOR_EACH_OCCURRENCE (token, words, function->name->text) {
    const Token *close = template_close(token + 1);
    for (const Token *argument = token + 2; close && argument < close; argument++)
      if (argument->kind == TOKEN_WORD && construction(unit, argument, 0))
        return true;
  }
  return false;
}

static const Token *first_name(const Token *shared) {
  const Token *token = shared;
  for (; token->kind != TOKEN_END && !token_in(token, "; , = [ ) }"); token = token_after(token))
    token = template_close(token) ? template_close(token) : token;
  return token->kind != TOKEN_END && !token_in(token, ") }") ? token - 1 : NULL;
}

static const Token *type_start(const Token *shared, const Token *name) {
  const Token *first = shared + 1;
  while (first < name && token_in(first, "static volatile __device__ __align__ alignas ("))
    first = token_after(first);
  return first;
}

// `Cell a[4], b;` becomes `cuport::Unconstructed<Cell> a_storage[4], b_storage;` and a reference
// to each under the old name.
static void skip_constructor(const Unit *unit, Changes *changes, Occurrences *words,
                             const Token *shared, const Token *name) {
  const Token *type = type_start(shared, name), *end = after_subscripts(name);
  const Token *arguments = token_in(name - 1, "> >>") ? template_open(name - 1) : NULL;
  if (type == name || !may_be_constructed(unit, words, (arguments ? arguments : name) - 1))
    return;
  while (token_is(end, ",") && token_is_name(end + 1))
    end = after_subscripts(end + 1);
  if (!token_is(end, ";") || !lookup_owner(shared)) {
    report(changes, range_of(name, name), SEVERITY_WARNING, "shared-constructor",
           "Declare it by itself inside the kernel, and port again.",
           "clang refuses '%s' if its type's constructor does anything", name->text);
    return;
  }
  need(changes, shared, "cuport/unconstructed.h");
  edit(changes, range_at(type->offset), EDIT_ADAPTED, "cuport::Unconstructed<");
  edit(changes, range_at(name[-1].end), EDIT_ADAPTED, ">");
  for (; name < end; name = after_subscripts(name) + 1) {
    edit(changes, range_at(name->end), EDIT_ADAPTED, "_storage");
    edit(changes, range_at(end->end), EDIT_ADAPTED, " auto &%s = cuport::contents(%s_storage);",
         name->text, name->text);
  }
}

static void mend(const Unit *unit, Changes *changes, Occurrences *words, const Token *shared) {
  const Token *name = first_name(shared);
  if (!name || name == shared || !token_is_name(name) || token_is(name - 1, "##"))
    return;
  Tokens head = {statement_start(shared), name};
  if (tokens_find(head, "__shared__") != shared)
    return;
  const Token *external = tokens_find(head, "extern"), *device = tokens_find(head, "__device__");
  bool in_function = shared->parent && !brace_keyword(shared->parent);
  if (device && in_function)
    drop_word(changes, device);
  bool is_dynamic = token_is(name + 1, "[") && token_is(name + 2, "]");
  if (external && !is_dynamic && in_function)
    drop_word(changes, external);
  if (!external)
    skip_constructor(unit, changes, words, shared, name);
}

// `__device__ State states[4];` becomes `__device__ CUPORT_UNCONSTRUCTED(State, states, [4]);`.
static void skip_rocms_constructor(const Unit *unit, Changes *changes, const Token *space) {
  const Token *type, *name, *end;
  if (!match(space + 1, "static? __constant__? struct? @ $name @ $name [...]? [...]? [...]? @ ;",
             &type, &name, &end) ||
      tokens_find((Tokens){statement_start(space), space}, "extern") ||
      tokens_find((Tokens){statement_start(space), space}, "__shared__") ||
      (token_is(space, "__constant__") && token_is(space - 1, "__device__")) ||
      construction(unit, type, 0) != IN_ROCM_ALONE)
    return;
  need(changes, space, "cuport/unconstructed.h");
  type -= token_is(type - 1, "struct");
  edit(changes, range_at(type->offset), EDIT_ADAPTED, "CUPORT_UNCONSTRUCTED(");
  edit(changes, range_at(name[-1].end), EDIT_ADAPTED, ",");
  edit(changes, range_at(name->end), EDIT_ADAPTED, ", ");
  edit(changes, range_at(end->offset), EDIT_ADAPTED, ")");
}

void rule_shared_constructor(const Unit *unit, Changes *changes) {
  changes->reason = "nvcc takes this declaration of shared memory and runs no constructor; clang "
                    "refuses it as written.";
  g_auto(Occurrences) words = {.source = unit->source};
  FOR_EACH (const Use, use, unit->uses)
    if (token_is(use->first, "__shared__") && is_code(use->first))
      mend(unit, changes, &words, use->first);
  changes->reason = "A generator's state has a constructor in ROCm, which clang refuses to run for "
                    "this variable.";
  FOR_EACH (const Use, use, unit->uses)
    if (token_in(use->first, "__device__ __constant__") && is_code(use->first))
      skip_rocms_constructor(unit, changes, use->first);
}
