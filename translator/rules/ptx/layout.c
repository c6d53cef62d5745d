// One instruction that names each operand once and in order becomes a plain statement:
//   ret = cuport::ptx::bfind<unsigned>(word)
// Anything else becomes a lambda, called on the spot, that takes its inputs by value as asm does:
//   [](auto &op0, auto op1) { ... }(sum, term)
// Either is an expression, so the semicolon after it and an `else` after that keep their places.
// Where macros give some of the text, the lambda asks which of the known texts they gave:
//   constexpr int ptx_form = cuport::ptx::form(#type, "s32", "u32");
#include "rules/ptx/layout.h"

#include "rules/ptx/cpp.h"

// Stands for the statement's key, whose words are the macro's own.
#define KEY_MARK "\x02"

static bool opens_block(const char *line) { return g_str_has_suffix(line, "{"); }
static bool is_brace(const char *line) { return opens_block(line) || g_str_equal(line, "}"); }

// The texts before, between and after the operands; or NULL if the line is not of that shape.
static char **as_plain_statement(const char *line, const GArray *operands) {
  guint operand_count = operands->len;
  if (*line == *PTX_OPERAND_MARK && !g_array_index(operands, AsmOperand, 0).is_output)
    return NULL;
  g_auto(GStrv) texts = g_strsplit(line, PTX_OPERAND_MARK, 0);
  if (g_strv_length(texts) != operand_count + 1 || g_str_has_prefix(line, "if (") ||
      strchr(line, '!') || g_str_has_suffix(line, "{}"))
    return NULL;
  for (guint n = 0; n < operand_count; n++) {
    char *rest;
    if (strtoul(texts[n + 1], &rest, 10) != n)
      return NULL;
    memmove(texts[n + 1], rest, strlen(rest) + 1);
  }
  return g_steal_pointer(&texts);
}

static bool names_operand(const GPtrArray *lines, guint number) {
  FOR_EACH_POINTER (char, line, lines)
    for (char *at = line; (at = strstr(at, PTX_OPERAND_MARK));)
      if (strtoul(at + 1, &at, 10) == number)
        return true;
  return false;
}

static void write_parameters(GString *out, const GArray *operands, const GPtrArray *lines) {
  for (guint n = 0; n < operands->len; n++) {
    bool is_output = g_array_index(operands, AsmOperand, n).is_output;
    g_string_append_printf(out, "%sauto%s", n ? ", " : "", is_output ? " &" : "");
    if (names_operand(lines, n))
      g_string_append_printf(out, "%sop%u", is_output ? "" : " ", n);
  }
}

// What ends a line and indents the next as far as the statement's own.
static char *line_break(const Source *source, const Token *keyword) {
  const char *line = source->text + source_line_start(source, keyword->offset);
  return g_strdup_printf("%s%s%.*s", keyword->directive ? " \\" : "", source->newline,
                         (int)strspn(line, " \t"), line);
}

// Braces around all of the lines are the lambda's own.
static bool is_one_block(const GPtrArray *lines) {
  int depth = 0;
  for (guint n = 0; n < lines->len; n++) {
    depth += g_str_equal(lines->pdata[n], "{") - g_str_equal(lines->pdata[n], "}");
    if (depth == 0)
      return n > 0 && n == lines->len - 1;
  }
  return false;
}

static void write_body(GString *out, const GPtrArray *lines, const char *next_line) {
  guint skipped = is_one_block(lines);
  bool is_short = lines->len - 2 * skipped <= 1;
  int depth = 1;
  for (guint n = skipped; n < lines->len - skipped; n++) {
    const char *line = lines->pdata[n];
    depth -= g_str_equal(line, "}");
    g_string_append_printf(out, "%s%*s%s%s", is_short ? "" : next_line,
                           is_short ? 1 : 2 * MIN(depth, 10), "", line, is_brace(line) ? "" : ";");
    depth += opens_block(line);
  }
  g_string_append(out, is_short ? " " : next_line);
}

static char *choice_of_form(const GArray *texts) {
  GString *line = g_string_new("constexpr int ptx_form = cuport::ptx::form(" KEY_MARK);
  FOR_EACH (const AsmText, text, texts) {
    g_autofree char *escaped = g_strescape(text->key, NULL);
    g_string_append_printf(line, ", \"%s\"", escaped);
  }
  g_string_append_c(line, ')');
  return g_string_free(line, FALSE);
}

static GPtrArray *lines_of_forms(const GArray *texts, const GPtrArray *translations) {
  GPtrArray *all = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(all, choice_of_form(texts));
  g_ptr_array_add(
      all, g_strdup("static_assert(ptx_form >= 0, \"cuport did not port this form of the PTX\")"));
  for (guint form = 0; form < translations->len; form++) {
    const GPtrArray *lines = ((const PtxTranslation *)translations->pdata[form])->lines;
    guint skipped = is_one_block(lines);
    if (translations->len > 1)
      g_ptr_array_add(all, g_strdup_printf("if (ptx_form == %u) {", form));
    for (guint n = skipped; n < lines->len - skipped; n++)
      g_ptr_array_add(all, g_strdup(lines->pdata[n]));
    if (translations->len > 1)
      g_ptr_array_add(all, g_strdup("}"));
  }
  return all;
}

static char **as_lambda(const Source *source, const AsmStatement *statement,
                        const GPtrArray *lines) {
  g_autofree char *next_line = line_break(source, statement->keyword);
  g_autoptr(GString) head = g_string_new("[](");
  write_parameters(head, statement->operands, lines);
  g_string_append(head, ") {");
  write_body(head, lines, next_line);
  g_string_replace(head, PTX_OPERAND_MARK, "op", 0);
  guint count = statement->operands->len;
  char **texts = g_new0(char *, count + 2);
  texts[0] = g_strconcat(head->str, count ? "}(" : "}()", NULL);
  for (guint n = 1; n <= count; n++)
    texts[n] = g_strdup(n < count ? ", " : ")");
  return texts;
}

// Whether the expression could fall apart as an argument or left of `=`.
static bool needs_parentheses(const AsmOperand *operand) {
  for (const Token *token = operand->open + 1; token < operand->open->partner;
       token = token_after(token))
    if (token_in(token, ", =") || (operand->is_output && is_macro_parameter(token)))
      return true;
  return false;
}

static bool is_parameter(const Directive *macro, const char *word, size_t length) {
  for (const Token *parameter = macro->operand + 1; parameter < macro->body; parameter++)
    if (strlen(parameter->text) == length && strncmp(parameter->text, word, length) == 0)
      return true;
  return false;
}

// In `#define MUL(lo, hi)`, the preprocessor would replace the `lo` of `cuport::ptx::lo`. It leaves
// `l##o` alone.
static bool hide_from_parameters(GString *text, const Directive *macro) {
  bool quoted = false;
  for (size_t at = 0, length; at < text->len; at += MAX(length, 1)) {
    const char *word = text->str + at;
    quoted ^= *word == '"';
    for (length = quoted && *word == '\\' ? 2 : 0; !quoted && is_word_byte(word[length]);)
      length++;
    if (quoted || length == 0 || !is_parameter(macro, word, length))
      continue;
    size_t cut = 1;
    while (cut < length &&
           (is_parameter(macro, word, cut) || is_parameter(macro, word + cut, length - cut)))
      cut++;
    if (cut >= length)
      return false;
    g_string_insert(text, (gssize)(at + cut), "##");
    length += strlen("##");
  }
  return true;
}

static char **texts_between_operands(const Source *source, const AsmStatement *statement,
                                     const GPtrArray *translations) {
  g_autoptr(GPtrArray) lines =
      statement->key->len
          ? lines_of_forms(statement->texts, translations)
          : g_ptr_array_ref(((const PtxTranslation *)translations->pdata[0])->lines);
  g_auto(GStrv) texts =
      lines->len == 1 ? as_plain_statement(lines->pdata[0], statement->operands) : NULL;
  texts = texts ? texts : as_lambda(source, statement, lines);
  for (char **each = texts; *each; each++) {
    g_autoptr(GString) text = g_string_new(*each);
    if (statement->keyword->directive && !hide_from_parameters(text, statement->keyword->directive))
      return NULL;
    g_string_replace(text, KEY_MARK, statement->key->str, 1);
    g_free(*each);
    *each = g_strdup(text->str);
  }
  return g_steal_pointer(&texts);
}

static void clear_gap(void *gap) { g_free(((Gap *)gap)->text); }

GArray *ptx_layout(const Source *source, const AsmStatement *statement,
                   const GPtrArray *translations) {
  const GArray *operands = statement->operands;
  g_auto(GStrv) texts = texts_between_operands(source, statement, translations);
  if (!texts)
    return NULL;
  // As a macro's argument, the commas of the C++ need the shelter that asm's parentheses gave.
  bool sheltered = statement->keyword->parent && token_is(statement->keyword->parent, "(");
  GArray *gaps = NEW_ARRAY(Gap);
  g_array_set_clear_func(gaps, clear_gap);
  Gap gap = {.begin = statement->keyword->offset};
  for (guint n = 0; n <= operands->len; n++) {
    const AsmOperand *next = n < operands->len ? &g_array_index(operands, AsmOperand, n) : NULL;
    bool kept = next && needs_parentheses(next);
    gap.end = !next ? statement->close->end : kept ? next->open->offset : next->open->end;
    gap.text =
        g_strconcat(sheltered && n == 0 ? "(" : "", texts[n], sheltered && !next ? ")" : "", NULL);
    g_array_append_val(gaps, gap);
    if (next)
      gap.begin = kept ? next->open->partner->end : next->open->partner->offset;
  }
  return gaps;
}
