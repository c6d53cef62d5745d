// nvcc lets a function be named from the wrong side: by a constructor that it calls itself, in a
// template that serves both sides, in a trait, or for its address. These mends mark it for both.
#include "mend/kinds/kinds.h"

// The host's compiler takes a call of these, and its linker then finds nothing.
#define DECLARED_BY_GLIBC                                                                          \
  "__sinf __cosf __tanf __sincosf __expf __exp10f __logf __log2f __log10f __powf"

enum { MOST_NESTED_CLASSES = 4 };

static bool has_word(const Signature *function, const char *word) {
  return tokens_find((Tokens){function->specifiers, function->name}, word);
}

// A function that another source defines would be missing from the other side's code.
static GPtrArray *defined_here(const Proposal *proposal, const Signature *function) {
  g_autoptr(GPtrArray) declarations = function ? declarations_of(proposal, function) : NULL;
  if (declarations)
    FOR_EACH_POINTER (const Signature, each, declarations)
      if (!token_is(each->end, ";"))
        return g_steal_pointer(&declarations);
  return NULL;
}

// Without a qualifier of its own, the function may be one that a host compiler sees too.
static void mark_for_both(Proposal *proposal, const Signature *function, bool is_for_device) {
  bool is_marked = has_word(function, "__host__ __device__");
  const char *words = is_for_device                    ? "__host__"
                      : has_word(function, "__host__") ? "__device__"
                                                       : "__host__ __device__";
  add_specifiers(proposal, function,
                 is_marked && !proposal->drafts->written->neutral ? NULL : IF_HIP, words);
}

static void share(Proposal *proposal, const Signature *function, bool is_for_device) {
  g_autoptr(GPtrArray) declarations = defined_here(proposal, function);
  if (!declarations)
    return;
  FOR_EACH_POINTER (const Signature, each, declarations) {
    proposal->is_barred |= is_for_device && tokens_find(inside(each->end), DECLARED_BY_GLIBC);
    mark_for_both(proposal, each, is_for_device);
  }
}

// For a function whose body only the device can run. nvcc's stand-in exits.
static void stub(Proposal *proposal, const Signature *function) {
  g_autoptr(GPtrArray) declarations = defined_here(proposal, function);
  if (!declarations)
    return;
  FOR_EACH_POINTER (const Signature, each, declarations) {
    const Token *open = each->end;
    proposal->is_barred |= has_word(each, "auto constexpr");
    mark_for_both(proposal, each, true);
    if (has_body(each) && open->partner && open->branch == open->partner->branch) {
      insert_lines_after(proposal, open, UNLESS_HOST_PASS);
      insert_lines_before(proposal, open->partner, "#else\n  __builtin_trap();\n#endif");
    }
  }
}

static const Signature *function_named_at(const Proposal *proposal, Place place) {
  const Token *name = token_at(proposal, place);
  const Signature *function = function_at(name);
  return function && name < function->parameters ? function : NULL;
}

void share_callee(Proposal *proposal) {
  share(proposal, function_named_at(proposal, proposal->note->place),
        g_str_equal(proposal->name, "__device__"));
}

void stub_callee(Proposal *proposal) {
  stub(proposal, function_named_at(proposal, proposal->note->place));
}

// `decltype(widen(1.f))`. A call that the host would make is an error to nvcc too.
void stub_unevaluated(Proposal *proposal) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  while (token && !match(token, "decltype|sizeof|noexcept ^ ("))
    token = token->parent;
  if (token)
    stub_callee(proposal);
}

// The `{` of the class that is defined under that name, or NULL.
static const Token *class_body(const Token *name) {
  const Token *brace = match(name, "struct|class ^ $name final?");
  while (brace && brace->kind != TOKEN_END && !token_in(brace, "{ ; ( ) ="))
    brace++;
  return brace && token_is(brace, "{") && brace->partner ? brace : NULL;
}

static bool is_special_member(const Signature *function, const Token *class) {
  return function->in_class && token_is(function->scope, class->text) &&
         (token_is(function->name, class->text) || match(function->name, "operator ="));
}

static void share_parts(Proposal *proposal, const Token *class, bool is_for_device, int depth);

static void share_specials(Proposal *proposal, const Token *type, bool is_for_device, int depth) {
  FOR_EACH_POINTER (const Draft, draft, proposal->compilation->read) {
    const File *file = draft_file(proposal->drafts, draft);
    if (!file)
      continue;
    FOR_EACH (const Signature, function, signatures_find(file))
      if (is_special_member(function, type) && has_word(function, "__device__") == is_for_device &&
          !(is_for_device && has_word(function, "__host__")))
        share(proposal, function, is_for_device);
    FOR_EACH_TOKEN (name, file->source)
      if (token_is(name, type->text) && class_body(name))
        share_parts(proposal, name, is_for_device, depth + 1);
  }
}

// The types of the class's bases and of its members.
static void share_parts(Proposal *proposal, const Token *class, bool is_for_device, int depth) {
  const Token *body = depth < MOST_NESTED_CLASSES ? class_body(class) : NULL;
  for (const Token *word = class + 1; body && word < body->partner;
       word = word == body ? word + 1 : token_after(word))
    if (match(word, word < body ? "$name" : "$name <...>? $name [...]? ;|,") &&
        !token_is(word, class->text))
      share_specials(proposal, word, is_for_device, depth);
}

// A constructor that the compiler writes runs where those of the class's parts do.
void share_implicit(Proposal *proposal) {
  const Token *class = token_at(proposal, proposal->note->place);
  if (class)
    share_parts(proposal, class, !g_str_equal(proposal->name, "__host__"), 0);
}

// `std::invoke_result_t<Widen, float>` asks from the host, and the error names only the types.
void share_functor(Proposal *proposal) {
  g_autofree char *type = g_strndup(proposal->name, strcspn(proposal->name, ",(<"));
  g_auto(GStrv) words = g_strsplit_set(type, ": &", -1);
  FOR_EACH_POINTER (const Draft, draft, proposal->compilation->read) {
    const File *file = draft_file(proposal->drafts, draft);
    if (file)
      FOR_EACH (const Signature, function, signatures_find(file))
        if (function->in_class && match(function->name, "operator ( )") &&
            g_strv_contains((const char *const *)words, function->scope->text) &&
            has_word(function, "__device__") && !has_word(function, "__host__"))
          share(proposal, function, true);
  }
}

// The definition of the function that the error's place names.
static const Signature *addressed(const Proposal *proposal) {
  Place place = proposal->error->place;
  const Token *name = token_at(proposal, place);
  if (name)
    FOR_EACH (const Signature, function, signatures_find(draft_file(proposal->drafts, place.draft)))
      if (token_is(function->name, name->text) && !function->scope && has_body(function))
        return function;
  return NULL;
}

void stub_addressed(Proposal *proposal) { stub(proposal, addressed(proposal)); }
