// clang checks every function in both passes. nvcc checks a function's calls only in the pass that
// compiles it, so CUDA code may choose macros and declarations by __CUDA_ARCH__ for both sides:
//
//   #ifdef __CUDA_ARCH__
//   #define TALLY(cell) atomicAdd(&(cell), 1)     // also what a host function gets, in that pass
#include "mend/kinds/kinds.h"

// Not CUDA's own words, by which a later port would take the function for device code.
#define LENIENT "__attribute__((host, device))"
#define FORCE "#pragma clang force_cuda_host_device"
#define INLINE_WORDS "inline __inline __inline__ __forceinline__ constexpr"

static Tokens head_of(const Signature *function) {
  return (Tokens){function->specifiers, function->name};
}

static bool is_inline(const Signature *function) {
  return function->in_class || tokens_find(head_of(function), INLINE_WORDS);
}

// The function whose body is refused, if only that pass refuses it.
static const Signature *refused_only_in(const Proposal *proposal, Pass pass) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  const Signature *function = function_at(token);
  return proposal->error->passes == pass && function && has_body(function) &&
                 function->end->partner && token > function->parameters
             ? function
             : NULL;
}

// `[=] __device__ (int i) {`, or a local class.
static bool opens_nested_function(const Token *brace) {
  if (!token_is(brace, "{"))
    return false;
  for (const Token *each = statement_start(brace); each < brace; each = token_after(each))
    if (token_is(each, "[") && !token_is_name(each - 1) && !token_in(each - 1, "] )"))
      return true;
  return brace_keyword(brace) != NULL;
}

// `main` cannot be inline, so the device's pass calls it otherwise. That would also rename its
// local types, and with them any kernel that they instantiate.
static const char *inline_words(Proposal *proposal, const Signature *function) {
  if (!has_body(function) || is_inline(function))
    return "";
  if (!token_is(function->name, "main") || function->scope)
    return "\ninline";
  FOR_EACH_IN (token, inside(function->end))
    proposal->is_barred |= opens_nested_function(token);
  return "\n#define main host_main\ninline";
}

// clang holds back its complaints about an inline function of both sides until the device needs
// it, which is never. Hiding the body instead would lose the kernels that it instantiates.
void relax_host_function(Proposal *proposal) {
  const Signature *function = refused_only_in(proposal, PASS_DEVICE);
  if (!function)
    return;
  g_autoptr(GPtrArray) declarations = declarations_of(proposal, function);
  FOR_EACH_POINTER (const Signature, each, declarations) {
    g_autofree char *words = g_strconcat(LENIENT, inline_words(proposal, each), NULL);
    add_specifiers(proposal, each, IF_DEVICE_PASS, words);
  }
}

// clang 22 lets a function of both sides launch a kernel only if it has no qualifier of its own.
// A lone __host__ says nothing, and can go.
void relax_launcher(Proposal *proposal) {
  const Signature *function = refused_only_in(proposal, PASS_DEVICE);
  if (!function)
    return;
  g_autoptr(GPtrArray) declarations = declarations_of(proposal, function);
  FOR_EACH_POINTER (const Signature, each, declarations) {
    const Token *host = tokens_find(head_of(each), "__host__");
    const char *words = inline_words(proposal, each);
    insert_lines_before(proposal, each->first, IF_DEVICE_PASS "\n" FORCE " begin\n#endif");
    if (*words)
      add_specifiers(proposal, each, IF_DEVICE_PASS, words + 1);
    if (host)
      replace(proposal, host, range_of(host, host), "");
    insert_lines_after(proposal, each->end, IF_DEVICE_PASS "\n" FORCE " end\n#endif");
    answer_for(proposal, each->first, token_after(each->end) - 1);
    proposal->is_barred |= each->first->branch != each->end->branch ||
                           tokens_find(head_of(each), "__device__") != NULL;
  }
}

static bool is_in_nested_function(const Token *token, const Token *body) {
  for (const Token *brace = token->parent; brace && brace != body; brace = brace->parent)
    if (opens_nested_function(brace))
      return true;
  return false;
}

// The compiler's word that this is device code counts for more than the head, which may be a macro.
void hide_device_body(Proposal *proposal) {
  const Signature *function = refused_only_in(proposal, PASS_HOST);
  if (!function)
    return;
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  const Token *open = function->end, *kernel = tokens_find(head_of(function), "__global__");
  bool is_device = (kernel && kernel->branch == open->branch) ||
                   (*proposal->name && !is_in_nested_function(token, open));
  if (!is_device || token < open || open->branch != open->partner->branch ||
      tokens_find(head_of(function), "auto constexpr"))
    return;
  insert_lines_after(proposal, open, UNLESS_HOST_PASS);
  insert_lines_before(proposal, open->partner, "#endif");
}

// clang compiles a function that is not inline for the device whether or not it is called there.
// The notes follow the calls outwards, so the last is in the function that started them.
void compile_if_called(Proposal *proposal) {
  const Note *outermost = error_head(proposal->error);
  FOR_EACH (const Note, note, proposal->error->notes)
    if (g_str_has_prefix(note->text, "called by "))
      outermost = note;
  const Signature *function = function_at(token_at(proposal, outermost->place));
  if (function && has_body(function) && !is_inline(function) &&
      !tokens_find(head_of(function), "__global__"))
    add_specifiers(proposal, function, IF_DEVICE_PASS, "inline");
}
