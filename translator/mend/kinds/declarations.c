// The project's declarations that collide with HIP's or clang's own.
#include "mend/kinds/kinds.h"

// Old code declares built-ins for editors' sake: `extern const uint3 threadIdx;`
void hide_redeclaration(Proposal *proposal) {
  const Token *name = token_at(proposal, error_head(proposal->error)->place);
  if (!name || name->directive || proposal->note->place.draft)
    return;
  const Signature *function = function_at(name);
  const Token *first = function ? function->first : statement_start(name);
  const Token *end = function ? function->end : name + 1;
  while (!function && match(end, ", threadIdx|blockIdx|blockDim|gridDim"))
    end += 2;
  bool only_declares = function ? name == function->name : token_is(first, "extern");
  if (!only_declares || !token_is(end, ";") || first->branch != end->branch)
    return;
  // Calls must not pass from the project's own function to HIP's.
  g_autoptr(GPtrArray) declarations = function ? declarations_of(proposal, function) : NULL;
  if (declarations)
    FOR_EACH_POINTER (const Signature, each, declarations)
      proposal->is_barred |= has_body(each);
  insert_lines_before(proposal, first, "#ifndef __HIP__");
  insert_lines_after(proposal, end, "#endif");
}

// The one function of the project's among those that the error names, if the others are HIP's.
static const Signature *sole_own_rival(const Proposal *proposal) {
  const Signature *own = NULL;
  bool has_other = false;
  FOR_EACH (const Note, note, proposal->error->notes) {
    bool is_head = note == error_head(proposal->error);
    if (is_head ? strstr(note->text, "is ambiguous") != NULL
                : !g_str_has_prefix(note->text, "candidate function") &&
                      !g_str_has_prefix(note->text, "previous "))
      continue;
    const Token *name = token_at(proposal, note->place);
    const Signature *function = function_at(name);
    has_other |= !note->place.draft;
    if (note->place.draft && (own || !function || name != function->name))
      return NULL;
    own = function ? function : own;
  }
  return has_other ? own : NULL;
}

// `__device__ float rsqrt(float x)`: under CUDA there was no rival, so calls meant the project's.
void prefer_own(Proposal *proposal) {
  const Signature *function = sole_own_rival(proposal);
  g_autoptr(GPtrArray) declarations = function ? declarations_of(proposal, function) : NULL;
  if (!declarations)
    return;
  FOR_EACH_POINTER (const Signature, each, declarations) {
    const Token *last = match(each->parameters, "(...) const? noexcept?") - 1;
    proposal->is_barred |= token_is(last + 1, "CUPORT_OWN");
    insert_after(proposal, last, " CUPORT_OWN");
    include_part(proposal, last, "cuport/qualifiers.h");
  }
}
