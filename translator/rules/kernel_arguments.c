// CUDA's C++ API takes a kernel by its own type. Where HIP has only the C form, the argument
// is cast to `const void *`.
#include "rules/rule.h"

static bool is_cast_to_void(Tokens argument) {
  const Token *token = argument.first + token_is(argument.first, "reinterpret_cast");
  if (!token_in(token, "( <"))
    return false;
  return token_is(token + 1 + token_is(token + 1, "const"), "void");
}

void rule_kernel_arguments(const Unit *unit, Changes *changes) {
  FOR_EACH (const Use, use, unit->uses) {
    if (!ROW_GET(use->row, KERNEL) || !use->row->hip || use->binding != BOUND_TO_TOOLKIT)
      continue;
    guint position = g_ascii_strtoull(ROW_GET(use->row, KERNEL), NULL, 10);
    g_autoptr(GArray) arguments = call_arguments(use->last);
    if (!arguments || arguments->len < position)
      continue;
    Tokens kernel = g_array_index(arguments, Tokens, position - 1);
    if (kernel.first == kernel.end || is_cast_to_void(kernel) ||
        token_is(kernel.first, "__VA_ARGS__"))
      continue;
    bool bare = postfix_start(kernel.end - 1) == kernel.first && !is_macro_parameter(kernel.first);
    edit(changes, range_at(kernel.first->offset), EDIT_ADAPTED, "(const void *)%s",
         bare ? "" : "(");
    if (!bare)
      edit(changes, range_at(kernel.end[-1].end), EDIT_ADAPTED, ")");
  }
}
