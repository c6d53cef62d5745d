// Reads an asm statement from tokens alone, so it works in macro bodies and in branches that are
// off.
#include "rules/ptx/asm.h"

#include "reader/match.h"
#include "rules/ptx/macros.h"

static Tokens section_at(const AsmStatement *statement, const Token *first) {
  const Token *end = first;
  while (end < statement->close && !token_in(end, ": ::"))
    end = token_after(end);
  return (Tokens){first, end};
}

static bool is_literal(const Tokens *piece) { return piece->first->kind == TOKEN_STRING; }

// Literals, `#name`, `NAME` and `NAME(...)`, as Tokens.
static GArray *text_pieces(Tokens text) {
  GArray *pieces = NEW_ARRAY(Tokens);
  for (const Token *token = text.first; token < text.end;) {
    const Token *end = match(token, "#? $name (...)?");
    Tokens piece = {token, end ? end : token + 1};
    g_array_append_val(pieces, piece);
    token = piece.end;
  }
  return pieces;
}

static void add_text(AsmStatement *statement, const GArray *pieces, char **strings) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint n = 0; n < pieces->len; n++)
    if (!is_literal(&g_array_index(pieces, Tokens, n)))
      g_strv_builder_add(builder, strings[n]);
  g_auto(GStrv) key = g_strv_builder_end(builder);
  AsmText text = {g_strjoinv("", strings), g_strjoinv("|", key)};
  g_array_append_val(statement->texts, text);
}

static void read_text(const Unit *unit, AsmStatement *statement, Tokens section) {
  g_autoptr(GArray) pieces = text_pieces(section);
  g_autoptr(GString) literals = g_string_new(NULL);
  FOR_EACH (const Tokens, piece, pieces)
    if (is_literal(piece)) {
      append_literal(literals, piece->first->text);
    } else {
      g_string_append(statement->key, statement->key->len ? " \"|\" " : "");
      append_spelling(statement->key, *piece);
    }
  g_autoptr(GPtrArray) expansions = statement->key->len ? macro_strings(unit, pieces) : NULL;
  if (expansions) {
    FOR_EACH_POINTER (void, strings, expansions)
      add_text(statement, pieces, strings);
    return;
  }
  statement->text_is_partial = statement->key->len > 0;
  AsmText text = {g_strdup(literals->str), g_strdup("")};
  g_array_append_val(statement->texts, text);
}

// Such as "=r", `ADDRESS` or `"+" #letter`. Which register it asks for changes nothing in C++.
static bool is_plain_constraint(const Unit *unit, Tokens constraint) {
  g_autoptr(GArray) pieces = NEW_ARRAY(Tokens);
  g_array_append_val(pieces, constraint);
  g_autoptr(GPtrArray) expansions = macro_strings(unit, pieces);
  if (!expansions)
    return false;
  FOR_EACH_POINTER (void, strings, expansions) {
    const char *text = *(char **)strings, *letter = text + strspn(text, "=+&");
    if (strspn(letter, "hrlfdn") != 1 || letter[1])
      return false;
  }
  return true;
}

// nvcc lets the comma between two operands be left out.
static void read_operands(const Unit *unit, AsmStatement *statement, Tokens section,
                          bool are_outputs) {
  const Token *constraint = section.first;
  for (const Token *token = constraint; token < section.end; token = token_after(token))
    if (token == constraint && token_is(token, ",")) {
      constraint++;
    } else if (match(token, "(...)") && is_plain_constraint(unit, (Tokens){constraint, token})) {
      AsmOperand operand = {.open = token, .is_output = are_outputs};
      g_array_append_val(statement->operands, operand);
      constraint = token_after(token);
    } else if (token_is(token, "(")) {
      break;
    }
  if (constraint < section.end)
    statement->obstacle = "an operand that is no plain register or constant";
}

static bool holds_conditional(const AsmStatement *statement) {
  for (const Token *token = statement->keyword; token <= statement->close; token++)
    if (token->branch != statement->keyword->branch)
      return true;
  return false;
}

static void clear_text(void *data) {
  AsmText *text = data;
  g_free(text->text);
  g_free(text->key);
}

AsmStatement *asm_statement_at(const Unit *unit, const Token *keyword) {
  if (keyword->kind != TOKEN_WORD || !token_in(keyword, "asm __asm __asm__") || !is_code(keyword))
    return NULL;
  const Token *open = keyword + 1;
  while (open->kind == TOKEN_WORD) // volatile, however it is spelt
    open++;
  if (!match(open, "(...)"))
    return NULL;
  AsmStatement *statement = g_new(AsmStatement, 1);
  *statement = (AsmStatement){keyword, open->partner, NEW_ARRAY(AsmText), g_string_new(NULL),
                              .operands = NEW_ARRAY(AsmOperand)};
  g_array_set_clear_func(statement->texts, clear_text);
  Tokens section = section_at(statement, open + 1);
  read_text(unit, statement, section);
  for (size_t colons = 0;
       section.end < statement->close && (colons += strlen(section.end->text)) <= 2;) {
    section = section_at(statement, section.end + 1);
    read_operands(unit, statement, section, colons == 1);
  }
  if (statement->text_is_partial)
    statement->obstacle = "a macro in its text that this file does not settle";
  if (holds_conditional(statement))
    statement->obstacle = "a conditional inside it";
  return statement;
}

void asm_statement_free(AsmStatement *statement) {
  g_array_unref(statement->texts);
  g_string_free(statement->key, TRUE);
  g_array_unref(statement->operands);
  g_free(statement);
}
