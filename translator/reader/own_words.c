#include "reader/own_words.h"

#include "reader/syntax.h"

// `cuda::std::array` and `thrust::cuda::par` are the toolkit's; `cuda::my_kernel` is not.
static bool is_in_toolkit_namespace(const Table *table, const Token *token) {
  while (token_is(token - 1, "::") && token[-2].kind == TOKEN_WORD && token_is_name(token - 2))
    token -= 2;
  if (!token->entry || !token_is(token + 1, "::"))
    return false;
  g_autofree char *name = g_strconcat(token->text, "::", token[2].text, NULL);
  return table_entry(table, name) || table_row(table, token->text, KIND_NAMESPACE);
}

bool is_own_word(const Table *table, const Token *token) {
  const Directive *directive = token->directive;
  const Entry *entry = token->entry;
  if (token->kind != TOKEN_WORD || (token->parent && token_is(token->parent - 1, "__has_include")))
    return false;
  if (directive &&
      (token < directive->operand || directive->header.name || directive->kind == DIRECTIVE_ERROR))
    return false;
  if (entry && (entry->name || entry->field || (entry->other && token_is(token + 1, "##"))))
    return false;
  return !is_in_toolkit_namespace(table, token);
}
