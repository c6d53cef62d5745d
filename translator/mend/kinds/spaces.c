// nvcc lets a function be named from the wrong side: by a constructor that it calls itself, in a
// template that serves both sides, in a trait, or for its address. These mends mark it for both.
#include "mend/kinds/kinds.h"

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
  if (declarations)
    FOR_EACH_POINTER (const Signature, each, declarations)
      mark_for_both(proposal, each, is_for_device);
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

void share_addressed(Proposal *proposal) { share(proposal, addressed(proposal), true); }
void stub_addressed(Proposal *proposal) { stub(proposal, addressed(proposal)); }
