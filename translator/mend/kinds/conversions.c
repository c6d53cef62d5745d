// Types that are one in CUDA and two in HIP.
#include "mend/kinds/kinds.h"
#include "reader/launch.h"

// The arguments of the call or the launch whose callee starts at the token, or NULL.
static GArray *arguments_after(const Token *token) {
  for (const Token *next; (next = match(token, "$name <...>? ::|.|->"));)
    token = next;
  Launch launch;
  const Token *open = match(token, "$name");
  if (open && !launch_at(open, &launch))
    open = match(token, "$name <...>?");
  if (open && launch_at(open, &launch))
    open = launch.after;
  return open && token_is(open, "(") ? split_at_commas(inside(open)) : NULL;
}

// The argument that the note counts, or else the expression at the error.
static Tokens refused_value(const Proposal *proposal) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  if (!token || token->directive)
    return (Tokens){NULL, NULL};
  if (proposal->note == error_head(proposal->error)) {
    // An initialiser is refused at its variable, and an operand at its operator.
    const Token *value = match(token, "$name? =");
    token = value ? value : postfix_start(token) ? postfix_start(token) : token;
    return (Tokens){token, expression_end(token)};
  }
  g_autoptr(GArray) arguments = arguments_after(token);
  guint index = g_ascii_strtoull(proposal->name, NULL, 10) - 1;
  return arguments && index < arguments->len ? g_array_index(arguments, Tokens, index)
                                             : (Tokens){NULL, NULL};
}

static void wrap(Proposal *proposal, Tokens value, const char *before) {
  if (value.first == value.end)
    return;
  insert_before(proposal, value.first, before);
  insert_after(proposal, value.end - 1, ")");
}

// A texture object and a surface object are both `unsigned long long` in CUDA, so programs keep
// one in a variable of the other's type. The runtime's cast is no cast at all under nvcc.
void cast_handle(Proposal *proposal) {
  Tokens value = refused_value(proposal);
  wrap(proposal, value, "cuport::other_handle(");
  if (value.first)
    include_part(proposal, value.first, "cuport/mended_types.h");
}

// `size_of(v.y)` with overloads for signed char and short, or `signed char &first = v.x`. The
// members of `char4` are signed char in CUDA and plain char in HIP.
void sign_char_members(Proposal *proposal) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  if (!token || token->directive)
    return;
  g_autoptr(GArray) arguments = arguments_after(token);
  g_autoptr(GArray) values = arguments ? g_array_ref(arguments) : NEW_ARRAY(Tokens);
  if (!arguments) {
    const Token *first = match(token, "$name =");
    first = first ? first : token;
    g_array_append_val(values, ((Tokens){first, expression_end(first)}));
  }
  FOR_EACH (const Tokens, value, values) {
    Tokens member = {value->first + token_is(value->first, "&"), value->end};
    if (match(member.end, ".|-> x|y|z|w ^") && postfix_start(member.end - 1) == member.first) {
      wrap(proposal, member, "cuport::signed_member(");
      include_part(proposal, token, "cuport/mended_types.h");
    }
  }
}

// `sum = {};` or `pair = {a, b};`, for which HIP's halves have several assignment operators.
void name_empty_value(Proposal *proposal) {
  const Token *token = token_at(proposal, error_head(proposal->error)->place);
  if (token && match(token, "= {"))
    insert_before(proposal, token + 1, proposal->name);
}
