// CUDA's C++ API takes a kernel by its own type. Where HIP has only the C form, the argument
// is cast to `const void *`. Likewise a typed pointer's address is cast to `void **`.
#include "rules/rule.h"

static bool is_cast_to_void(Tokens argument) {
  const Token *token = argument.first + token_is(argument.first, "reinterpret_cast");
  if (!token_in(token, "( <"))
    return false;
  return token_is(token + 1 + token_is(token + 1, "const"), "void");
}

static void cast_argument(Changes *changes, const Use *use, const char *number, const char *type) {
  guint position = number ? g_ascii_strtoull(number, NULL, 10) : 0;
  g_autoptr(GArray) arguments = position ? call_arguments(use->last) : NULL;
  if (!arguments || arguments->len < position)
    return;
  Tokens value = g_array_index(arguments, Tokens, position - 1);
  if (value.first == value.end || is_cast_to_void(value) || token_is(value.first, "__VA_ARGS__"))
    return;
  const Token *operand = value.first + (token_is(value.first, "&") && ROW_GET(use->row, UNTYPED));
  bool bare = postfix_start(value.end - 1) == operand && !is_macro_parameter(operand);
  edit(changes, range_at(value.first->offset), EDIT_ADAPTED, "(%s)%s", type, bare ? "" : "(");
  if (!bare)
    edit(changes, range_at(value.end[-1].end), EDIT_ADAPTED, ")");
}

void rule_kernel_arguments(const Unit *unit, Changes *changes) {
  FOR_EACH (const Use, use, unit->uses)
    if (use->row->hip && use->binding == BOUND_TO_TOOLKIT) {
      cast_argument(changes, use, ROW_GET(use->row, KERNEL), "const void *");
      cast_argument(changes, use, ROW_GET(use->row, UNTYPED), "void **");
    }
}
