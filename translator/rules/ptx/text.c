// PTX is a run of `@guard opcode operand, operand;` statements, with braces for scopes.
#include "rules/ptx/text.h"

GPtrArray *ptx_split(const char *text, char separator) {
  GPtrArray *pieces = g_ptr_array_new_with_free_func(g_free);
  if (!*text)
    return pieces;
  int depth = 0;
  for (const char *at = text;; at++) {
    if (!*at || (*at == separator && depth == 0)) {
      g_ptr_array_add(pieces, g_strstrip(g_strndup(text, at - text)));
      text = at + 1;
    }
    if (!*at)
      return pieces;
    depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
  }
}

static char *without_comments(const char *text) {
  GString *kept = g_string_new(NULL);
  while (*text) {
    const char *close = text[0] == '/' && text[1] == '*' ? "*/" : NULL;
    close = text[0] == '/' && text[1] == '/' ? "\n" : close;
    if (close) {
      const char *end = strstr(text + 2, close);
      text = end ? end + strlen(close) : "";
      g_string_append_c(kept, ' ');
    } else {
      g_string_append_c(kept, g_ascii_isspace(*text) ? ' ' : *text);
      text += text[0] == '%' && text[1] == '%' ? 2 : 1;
    }
  }
  return g_string_free(kept, FALSE);
}

static char *take(const char **text, size_t length) {
  char *taken = g_strndup(*text, length);
  *text += length;
  *text += strspn(*text, " ");
  return taken;
}

static size_t opcode_length(const char *text) {
  if (*text == '{' || *text == '}')
    return 1;
  if (*text == '.') // in ".reg.u32" the type is no modifier
    return 1 + strcspn(text + 1, ". ;");
  return strcspn(text, " ;%[{");
}

static PtxStatement *read_statement(const char **text) {
  PtxStatement *statement = g_new0(PtxStatement, 1);
  bool guarded = **text == '@';
  *text += guarded;
  statement->guard = take(text, guarded ? strcspn(*text, " ;") : 0);
  statement->opcode = take(text, opcode_length(*text));
  bool is_brace = in_list(statement->opcode, "{ }");
  g_autofree char *operands = take(text, is_brace ? 0 : strcspn(*text, ";"));
  statement->operands = ptx_split(operands, ',');
  statement->terminated = **text == ';';
  return statement;
}

static void free_statement(void *data) {
  PtxStatement *statement = data;
  g_free(statement->guard);
  g_free(statement->opcode);
  g_ptr_array_unref(statement->operands);
  g_free(statement);
}

GPtrArray *ptx_statements(const char *text) {
  GPtrArray *statements = g_ptr_array_new_with_free_func(free_statement);
  g_autofree char *plain = without_comments(text);
  for (const char *at = plain; *(at += strspn(at, " ;"));)
    g_ptr_array_add(statements, read_statement(&at));
  return statements;
}
