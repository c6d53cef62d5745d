// Declarations of `__shared__` variables that clang refuses. nvcc runs no constructor for them,
// takes `extern` on anything but an array of unknown size as a definition, and ignores
// `__device__`.
#include "reader/signatures.h"
#include "rules/rule.h"
#include "rules/shared/occurrences.h"

static bool is_constructed(const Unit *unit, const Token *type, int depth);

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

static bool is_busy_member(const Unit *unit, const Token *name, int depth) {
  if (!token_in(name + 1, "= ; , [ {") || token_in(name, "const noexcept operator default"))
    return false;
  const Definition *member = lookup(unit, name);
  if (!member || member->name != name || member->kind != DEFINES_VARIABLE ||
      tokens_find(member->head, "static"))
    return false;
  return member->body.first < member->body.end ||
         (!member->is_pointer && is_constructed(unit, member->type, depth + 1));
}

static bool is_constructed(const Unit *unit, const Token *type, int depth) {
  if (!type || depth == LOOKUP_DEPTH)
    return false;
  type = lookup_type(unit, type);
  const Definition *record = lookup(unit, type);
  while (record && record->kind != DEFINES_RECORD)
    record = record->earlier;
  if (!record)
    return token_is(type, "dim3") || (token_is(type - 1, "::") && token_in(type, "complex pair"));
  const Token *base = tokens_find(record->head, ":") ? record->head.end - 1 : NULL;
  bool busy = is_constructed(unit, base, depth + 1);
  for (const Token *word = record->body.first; !busy && word < record->body.end;
       word = token_after(word))
    busy = word->kind == TOKEN_WORD &&
           (is_busy_constructor(unit, record, word) || is_busy_member(unit, word, depth));
  return busy;
}

// A template's parameter counts if the file names the function with such a type.
static bool may_be_constructed(const Unit *unit, Occurrences *words, const Token *type) {
  const Definition *function = lookup_owner(type);
  if (!function || lookup(unit, type) || !tokens_find(function->head, "template") ||
      !tokens_find(function->head, type->text))
    return is_constructed(unit, type, 0);
  FOR_EACH_OCCURRENCE (token, words, function->name->text) {
    const Token *close = template_close(token + 1);
    for (const Token *argument = token + 2; close && argument < close; argument++)
      if (argument->kind == TOKEN_WORD && is_constructed(unit, argument, 0))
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

void rule_shared_constructor(const Unit *unit, Changes *changes) {
  changes->reason = "nvcc takes this declaration of shared memory and runs no constructor; clang "
                    "refuses it as written.";
  g_auto(Occurrences) words = {.source = unit->source};
  FOR_EACH (const Use, use, unit->uses)
    if (token_is(use->first, "__shared__") && is_code(use->first))
      mend(unit, changes, &words, use->first);
}
