#include "reader/macro_bindings.h"

#include "files/read.h"

static bool is_undefined_before(const Declaration *macro, const Token *use, const Source *source) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->kind == DIRECTIVE_UNDEF && token_is(directive->operand, use->text) &&
        directive->end <= use->offset && branch_within(use->branch, directive->branch) &&
        (macro->source != source || directive->hash->offset > macro->name->offset))
      return true;
  return false;
}

static bool macro_applies(const Declaration *macro, const Token *use, const Source *source) {
  if (use == macro->name || (use->directive && !is_code(use)))
    return true;
  if (use->directive == macro->name->directive || is_undefined_before(macro, use, source))
    return false;
  bool takes_arguments = macro->name->directive->body != macro->name + 1;
  return (!takes_arguments || token_is(use + 1, "(") || use->directive) &&
         (macro->source != source || use->directive || use->offset > macro->name->offset);
}

static bool tests_a_value(const Branch *branch) {
  if (!branch->opener)
    return false;
  for (const Token *token = branch->first->opener->operand; token->kind != TOKEN_END; token++)
    if (token->kind == TOKEN_NUMBER)
      return true;
  return false;
}

// A stand-in is renamed along with its uses, so builds with and without the toolkit both work.
// That takes a plain identifier to rename it to.
static Binding bind_to_stand_in(const Unit *unit, const Declaration *stand_in, const Use *use) {
  const Token *token = use->first;
  if (use->row->hip && is_identifier(use->row->hip))
    return BOUND_TO_TOOLKIT;
  if (token == stand_in->name || !is_code(token) ||
      (stand_in->source == unit->source && stand_in->name->branch != unit->source->top &&
       branch_within(token->branch, stand_in->name->branch)))
    return BOUND_TO_PROJECT;
  bool for_cpu_builds = !unit->file->is_cuda_source && !has_suffix_in(unit->source->path, "cuh") &&
                        unit_branch_use(unit, token)->taken[BUILD_CPU] != NO &&
                        !tests_a_value(stand_in->name->branch);
  return for_cpu_builds && use->row->hip ? BOUND_UNDECIDED : BOUND_TO_TOOLKIT;
}

// A generated shim takes over from a hand-kept one, so it needs the names that the code uses.
static bool is_replaced_by_shim(const Unit *unit, const Declaration *macro, const Use *use) {
  return unit->settings->shim && macro->amd_only && is_code(use->first);
}

bool bind_to_macros(const Unit *unit, const GPtrArray *declarations, Use *use) {
  FOR_EACH_POINTER (const Declaration, declaration, declarations)
    if (declaration->stand_in) {
      use->has_stand_in |= !tests_a_value(declaration->name->branch);
      use->binding = MAX(use->binding, bind_to_stand_in(unit, declaration, use));
    }
  FOR_EACH_POINTER (const Declaration, declaration, declarations)
    if (declaration->kind == DECLARES_MACRO && !declaration->stand_in &&
        !is_replaced_by_shim(unit, declaration, use) &&
        macro_applies(declaration, use->first, unit->source))
      use->binding = BOUND_TO_PROJECT;
  return use->binding != BOUND_TO_TOOLKIT || !is_code(use->first);
}
