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

// Before release 20, clang's `fma` and its kin ask of any argument which number it converts to, and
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
