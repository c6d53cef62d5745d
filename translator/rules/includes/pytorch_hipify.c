// A ROCm PyTorch runs its own hipify over the port, and reads it as text. These edits change
// nothing for a compiler, and keep that hipify from going wrong.
#include "rules/rule.h"
#include "rules/shared/included.h"

static bool is_pytorchs(const Row *header) { return g_str_equal(header->library, "pytorch"); }

// It follows `#include "a.h"`, but not `#  include "a.h"`. Such a header would keep ATen's CUDA
// names, or be read both renamed and as it was.
static void close_up_includes(const Unit *unit, Changes *changes) {
  HeaderQuestion pytorch = {.unit = unit, .wanted = is_pytorchs};
  const Source *source = unit->source;
  changes->reason = "PyTorch's hipify passes over an #include that has blanks after its #.";
  FOR_EACH_DIRECTIVE (directive, source) {
    const Token *hash = directive->hash;
    if (!directive->header.name || hash->end == hash[1].offset)
      continue;
    const char *blanks = source->text + hash->end;
    int count = (int)(hash[1].offset - hash->end);
    const Row *row = file_toolkit_include(unit->file, unit->table, directive);
    bool is_followed =
        row ? is_pytorchs(row) : unit->file->own_includes[directive - source->directives] != NULL;
    if (is_followed && (int)strspn(blanks, " \t") == count && includes_wanted(&pytorch))
      edit(changes, (Range){hash->offset, hash[1].offset}, EDIT_ADAPTED, "%.*s#", count, blanks);
  }
}

static bool has_branch_for_amd(const Unit *unit, const Branch *branch) {
  for (branch = branch->first; branch; branch = branch->next)
    if (unit->branch_uses[branch->index].amd_only)
      return true;
  return false;
}

// It turns `#if defined(__CUDACC__) ... #elif defined(__HIP__)` into a test that sends AMD down
// NVIDIA's branch.
static void keep_splits(const Unit *unit, Changes *changes) {
  changes->reason = "PyTorch's hipify would rename __CUDACC__, and AMD would take NVIDIA's branch.";
  FOR_EACH_DIRECTIVE (directive, unit->source) {
    const Branch *branch = directive->opens;
    if (!branch || !unit->branch_uses[branch->index].nvidia_only ||
        unit->branch_uses[branch->parent->index].nvidia_only || !has_branch_for_amd(unit, branch))
      continue;
    for (const Token *name = directive->operand; name->kind != TOKEN_END; name++)
      if (token_is(name, "__CUDACC__") && project_is_pytorch_extension(unit->project, unit->file))
        edit(changes, range_of(name, name), EDIT_ADAPTED, "__NVCC__");
  }
}

void rule_pytorch_hipify(const Unit *unit, Changes *changes) {
  close_up_includes(unit, changes);
  keep_splits(unit, changes);
}
