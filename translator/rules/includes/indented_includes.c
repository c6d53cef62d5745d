// PyTorch's hipify follows `#include "a.h"`, but not `#  include "a.h"`. Such a header would keep
// ATen's CUDA names, or be read both renamed and as it was. So the blanks go before the `#`.
#include "rules/rule.h"
#include "rules/shared/included.h"

static bool is_pytorchs(const Row *header) { return g_str_equal(header->library, "pytorch"); }

void rule_indented_includes(const Unit *unit, Changes *changes) {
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
