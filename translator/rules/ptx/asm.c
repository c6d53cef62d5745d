// Reads an asm statement from tokens alone, so it works in macro bodies and in branches that are
// off.
#include "rules/ptx/asm.h"

static void append_literal(GString *text, const char *literal) {
  const char *open = strchr(literal, '"'), *close = strrchr(literal, '"');
  if (open == close)
    return;
  if (open > literal && open[-1] == 'R') {
    const char *content = strchr(open, '(');
    if (content && close - content >= content - open + 1)
      g_string_append_len(text, content + 1, (close - content) - (content - open) - 1);
    return;
  }
  g_autofree char *escaped = g_strndup(open + 1, close - open - 1);
  g_autofree char *plain = g_strcompress(escaped);
  g_string_append(text, plain);
}

static bool ends_section(const AsmStatement *statement, const Token *token) {
  return token >= statement->close || token_in(token, ": ::");
}

static const Token *read_text(AsmStatement *statement, const Token *token) {
  for (; !ends_section(statement, token); token = token_after(token))
    if (token->kind == TOKEN_STRING)
      append_literal(statement->text, token->text);
    else
      statement->text_is_partial = true;
  return token;
}

static bool is_plain_constraint(const char *literal) {
  const char *letter = literal + 1 + strspn(literal + 1, "=+&");
  return *literal == '"' && strspn(letter, "hrlfdn") == 1 && g_str_equal(letter + 1, "\"");
}

// nvcc lets the comma between two operands be left out.
static const Token *read_operands(AsmStatement *statement, const Token *token, bool are_outputs) {
  for (; !ends_section(statement, token); token = token_after(token))
    if (token->kind == TOKEN_STRING && token_is(token + 1, "(") && token[1].partner &&
        is_plain_constraint(token->text)) {
      AsmOperand operand = {.open = ++token, .is_output = are_outputs};
      g_array_append_val(statement->operands, operand);
    } else if (!token_is(token, ",")) {
      statement->obstacle = "an operand that is no plain register or constant";
    }
  return token;
}

static bool holds_conditional(const AsmStatement *statement) {
  for (const Token *token = statement->keyword; token <= statement->close; token++)
    if (token->branch != statement->keyword->branch)
      return true;
  return false;
}

AsmStatement *asm_statement_at(const Token *keyword) {
  if (keyword->kind != TOKEN_WORD || !token_in(keyword, "asm __asm __asm__") || !is_code(keyword))
    return NULL;
  const Token *open = keyword + 1;
  while (open->kind == TOKEN_WORD) // volatile, however it is spelt
    open++;
  if (!token_is(open, "(") || !open->partner)
    return NULL;
  AsmStatement *statement = g_new(AsmStatement, 1);
  *statement =
      (AsmStatement){keyword, open->partner, g_string_new(NULL), .operands = NEW_ARRAY(AsmOperand)};
  const Token *token = read_text(statement, open + 1);
  for (size_t colons = 0; token < statement->close && (colons += strlen(token->text)) <= 2;)
    token = read_operands(statement, token + 1, colons == 1);
  if (statement->text_is_partial)
    statement->obstacle = "a macro in its text";
  if (holds_conditional(statement))
    statement->obstacle = "a conditional inside it";
  return statement;
}

void asm_statement_free(AsmStatement *statement) {
  g_string_free(statement->text, TRUE);
  g_array_unref(statement->operands);
  g_free(statement);
}
