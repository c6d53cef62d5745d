// Small questions about the shape of C++ around a token. None needs a parse, so all of them
// work in macro bodies and in branches that are off.
#pragma once

#include "reader/source.h"

static inline bool token_is(const Token *token, const char *text) {
  return *token->text == *text && strcmp(token->text, text) == 0;
}

bool token_is_listed(const Token *token, const char *list);

static inline guint64 start_bit(char first, char second) {
  return 1ULL << ((first * 11 + (second == ' ' ? 0 : second) * 5) & 63);
}

// Whether an item of the list may start as the text does. Rules ask this of every token, so for a
// literal list the compiler unrolls the loop into one test of a constant mask.
__attribute__((always_inline)) static inline bool may_start_item(const char *text,
                                                                 const char *list) {
  size_t length = __builtin_strlen(list);
  if (!__builtin_constant_p(length) || length > 200)
    return true;
  guint64 starts = 0;
#pragma GCC unroll 200
  for (size_t i = 0; i < length; i++)
    if (i == 0 || list[i - 1] == ' ')
      starts |= start_bit(list[i], list[i + 1]);
  return *text && starts & start_bit(text[0], text[1]);
}

// `list` is separated by blanks. A comma is matched too when it stands in the list.
__attribute__((always_inline)) static inline bool token_in(const Token *token, const char *list) {
  return may_start_item(token->text, list) && token_is_listed(token, list);
}

// A word that can name something: not `return`, `case`, `sizeof` and their kin.
bool token_is_name(const Token *token);

// The next or previous token at the same depth: a bracketed group counts as one.
const Token *token_after(const Token *token);
const Token *token_before(const Token *token);

// The tokens from `first` up to, and not including, `end`.
typedef struct {
  const Token *first, *end;
} Tokens;

// The pieces between the commas, as a GArray of Tokens. Commas in brackets or in template
// arguments don't count.
GArray *split_at_commas(Tokens tokens);

// The arguments of the call whose name ends at `name`, or NULL if it is not called there.
GArray *call_arguments(const Token *name);

// The other end of a template argument list, or NULL if the bracket looks like a comparison.
const Token *template_close(const Token *open);
const Token *template_open(const Token *close);

// The first token of the postfix expression, such as `a.b[i]->f<T>`, that ends at `last`;
// NULL if none ends there.
const Token *postfix_start(const Token *last);

// The first token of the statement or declaration that holds `token`, in the same brackets.
const Token *statement_start(const Token *token);

// The `namespace`, `struct`, `class`, `union`, `enum` or `extern` that a brace belongs to, or NULL.
const Token *brace_keyword(const Token *brace);

// Whether the token is a parameter of the macro whose definition holds it.
bool is_macro_parameter(const Token *token);

// Whether the token is code or part of a macro's body.
bool is_code(const Token *token);

// Whether the word's presence alone is tested: by `defined`, #ifdef or #ifndef.
bool is_presence_test(const Token *token);
