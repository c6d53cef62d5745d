// Headers that are not the project's cannot be edited, but what they see can be.
#include "mend/kinds/kinds.h"

// The comments keep a later port from renaming these macros.
#define POSE                                                                                       \
  "#ifdef __HIP__ // cuport: off\n#pragma push_macro(\"CUDA_VERSION\")\n#define __CUDACC__\n"      \
  "#define CUDA_VERSION 13000\n#endif"
#define UNPOSE                                                                                     \
  "#ifdef __HIP__\n#undef __CUDACC__\n#pragma pop_macro(\"CUDA_VERSION\")\n#endif // cuport: on"

// Whether `<glm/glm.hpp>` is of the library that holds /usr/include/glm/detail/func.inl.
static bool is_of_library(const Directive *include, const char *path) {
  const char *name = include->header.name;
  g_autofree char *top = g_strdup_printf("/%.*s", (int)strcspn(name, "/") + 1, name);
  return strchr(name, '/') ? strstr(path, top) != NULL : g_str_has_suffix(path, top);
}

// GLM, and others like it, mark their functions __host__ __device__ only if __CUDACC__ is defined.
void pose_as_nvcc(Proposal *proposal) {
  const char *path = proposal->note->path;
  if (proposal->note->place.draft || strstr(path, "/c++/") || strstr(path, "/hip/") ||
      strstr(path, "/thrust/"))
    return;
  FOR_EACH_POINTER (const Draft, draft, proposal->compilation->read) {
    const File *file = draft_file(proposal->drafts, draft);
    if (!file)
      continue;
    const Directive *first = NULL, *end = file->source->directives + file->source->directive_count;
    FOR_EACH_DIRECTIVE (each, file->source) {
      if (!each->header.name || !is_of_library(each, path))
        continue;
      first = first ? first : each;
      if (each + 1 < end && each[1].header.name && is_of_library(each + 1, path) &&
          each[1].next_code == each->next_code)
        continue;
      insert_lines_before(proposal, first->hash, POSE);
      insert_lines_after(proposal, each->hash, UNPOSE);
      first = NULL;
    }
  }
}

// The functor's operator that a library's call was refused for, with its other declarations.
static GPtrArray *refused_operator(const Proposal *proposal) {
  const Token *name = token_at(proposal, proposal->note->place);
  const Signature *function = function_at(name);
  return !error_head(proposal->error)->place.draft && function && function->name == name &&
                 token_is(name, "operator")
             ? declarations_of(proposal, function)
             : g_ptr_array_new();
}

// If it does change its object or its argument, the compiler refuses these two.
void make_operator_const(Proposal *proposal) {
  g_autoptr(GPtrArray) declarations = refused_operator(proposal);
  FOR_EACH_POINTER (const Signature, each, declarations) {
    insert_after(proposal, each->parameters->partner, " const");
    answer_for(proposal, each->first, token_after(each->end) - 1);
  }
}

void make_parameter_const(Proposal *proposal) {
  g_autoptr(GPtrArray) declarations = refused_operator(proposal);
  guint index = *proposal->name - '1';
  FOR_EACH_POINTER (const Signature, each, declarations) {
    g_autoptr(GArray) parameters = signature_parameters(each);
    const Token *reference =
        index < parameters->len ? tokens_find(g_array_index(parameters, Parameter, index).type, "&")
                                : NULL;
    if (reference)
      insert_after(proposal, reference - 1, " const");
    answer_for(proposal, each->first, token_after(each->end) - 1);
  }
}

// With CUDA, `thrust::tuple` is another name for `cuda::std::tuple`.
void use_thrust_tuple(Proposal *proposal) {
  const Signature *function = function_at(token_at(proposal, proposal->error->place));
  if (!function)
    return;
  FOR_EACH_IN (token, inside(function->end))
    if (match(token, "cuda :: std :: tuple|make_tuple|tie|get"))
      replace(proposal, token, range_of(token, token + 2), "thrust");
  answer_for(proposal, function->first, token_after(function->end) - 1);
}

// clang 19's `fma` and its kin ask of any argument which number it converts to, and
// fail outright if that is ambiguous, as for __half. The answer "none" lets other overloads be
// seen.
void exclude_from_promotion(Proposal *proposal) {
  const Token *use = NULL;
  FOR_EACH (const Note, note, proposal->error->notes)
    if (note->place.draft && !is_inclusion(note) && !is_expansion(note))
      use = token_at(proposal, note->place);
  while (use && use->parent)
    use = use->parent;
  const Signature *function = function_at(use);
  if (!use || use->directive)
    return;
  g_autofree char *lines = g_strdup_printf(
      IF_HIP "\ntemplate <> struct __hip::__numeric_type<%s> { static const bool value = false; };"
             "\n#endif",
      proposal->name);
  insert_lines_before(proposal, function ? function->first : statement_start(use), lines);
}
