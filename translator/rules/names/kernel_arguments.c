// CUDA's C++ API takes a kernel by its own type. Where HIP has only the C form, the argument
// is cast to `const void *`. Likewise a typed pointer's address is cast to `void **`.
#include "reader/match.h"
#include "rules/rule.h"

static bool is_cast_to_void(Tokens argument) {
  return match(argument.first, "reinterpret_cast? (|< const? void");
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
  surround(changes, range_over(value), bare ? "" : ")", "(%s)%s", type, bare ? "" : "(");
}

void rule_kernel_arguments(const Unit *unit, Changes *changes) {
  changes->reason = "CUDA takes this argument by its own type, and HIP only as an untyped pointer.";
  FOR_EACH (const Use, use, unit->uses)
    if (use->row->hip && use->binding == BOUND_TO_TOOLKIT) {
      cast_argument(changes, use, ROW_GET(use->row, KERNEL), "const void *");
      cast_argument(changes, use, ROW_GET(use->row, UNTYPED), "void **");
    }
}
