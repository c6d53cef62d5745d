// `@p add.sat.s32 d, a, b;` becomes `if (p) d = add<int, sat>(a, b)`, with every name taken from
// a row. Writing goes on past an obstacle; the first one is kept, and the text is then of no use.
#include "rules/ptx/cpp.h"

#include "rules/spelling.h"

enum { MOST_REGISTERS = 256 }; // in one `.reg .b32 r<N>`

static void stop(PtxTranslation *translation, const char *what, const char *name, const Row *row) {
  if (translation->obstacle)
    return;
  translation->obstacle = g_strdup_printf("%s '%.60s'", what, name);
  translation->advice = row ? row->note : NULL;
}

static const char *use_row(PtxTranslation *translation, const Row *row, const char *what,
                           const char *name) {
  const char *spelt = row && row->hip ? spell_for_hip(translation->settings, row).name : NULL;
  if (spelt && g_str_equal(spelt, "-")) {
    stop(translation, "--warp native and the 32-lane", name, NULL);
    return "";
  }
  if (!spelt) {
    stop(translation, what, name, row);
    return "";
  }
  g_ptr_array_add(translation->rows, (void *)row);
  return spelt;
}

static bool matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

// A prefix keeps the name clear of C++'s keywords and the program's macros.
static void write_register(GString *out, const char *name) {
  g_string_append(out, *name == '%' ? "preg_" : "reg_");
  g_string_append(out, name + (*name == '%'));
}

static void write_value(PtxTranslation *translation, GString *out, const char *text) {
  guint64 number;
  if (*text == '!')
    g_string_append_c(out, *text++);
  if (*text == '%' && g_ascii_string_to_unsigned(text + 1, 10, 0, G_MAXINT, &number, NULL) &&
      number < translation->operand_count)
    g_string_append_printf(out, PTX_OPERAND_MARK "%u", (guint)number);
  else if (g_hash_table_contains(translation->registers, text))
    write_register(out, text);
  else if (strlen(text) >= 10 && matches("^0(f[0-9a-f]{8}|d[0-9a-f]{16})$", text)) // a float's bits
    g_string_append_printf(out, "0x%sULL", text + 2);
  else if (*text == '-' &&
           matches("^-(0x[0-9a-f]{8,}|\\d{10,})$", text)) // in C++ it might be unsigned
    g_string_append_printf(out, "%sLL", text);
  else if (g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, NULL) || // spares the pattern
           matches("^([-+~&|^*() ]*+\\d[\\w.]*+)++[) ]*+$", text))
    g_string_append(out, text);
  else
    g_string_append(out, use_row(translation, table_row(translation->table, text, KIND_PTX),
                                 "the operand", text));
}

static void write_values(PtxTranslation *translation, GString *out, const GPtrArray *values) {
  for (guint n = 0; n < values->len; n++) {
    g_string_append(out, n ? ", " : "");
    write_value(translation, out, values->pdata[n]);
  }
}

// What stands in the brackets, split up; or NULL if the text is not in such brackets.
static GPtrArray *in_brackets(const char *text, const char *brackets, char separator) {
  size_t length = strlen(text);
  if (length < 3 || text[0] != brackets[0] || text[length - 1] != brackets[1])
    return NULL;
  g_autofree char *content = g_strndup(text + 1, length - 2);
  return ptx_split(content, separator);
}

static void write_source(PtxTranslation *translation, GString *out, const char *text) {
  g_autoptr(GPtrArray) vector = in_brackets(text, "{}", ',');
  g_autoptr(GPtrArray) address = in_brackets(text, "[]", '+');
  if (vector || (address && address->len == 2)) {
    g_string_append(out, vector ? "{" : "cuport::ptx::offset(");
    write_values(translation, out, vector ? vector : address);
    g_string_append(out, vector ? "}" : ")");
  } else {
    write_value(translation, out, address && address->len == 1 ? address->pdata[0] : text);
  }
}

// The types, and after them the modifiers.
static void write_template_arguments(PtxTranslation *translation, GString *out,
                                     const char *opcode) {
  g_auto(GStrv) words = g_strsplit(opcode, ".", 0);
  const char *separator = "<";
  for (int modifiers = 0; modifiers <= 1; modifiers++)
    for (char **suffix = words + 1; *suffix; suffix++) {
      const Row *row = ptx_suffix_row(translation->table, *suffix);
      if (row && (ROW_GET(row, MODIFIER) != NULL) == modifiers) {
        g_string_append(out, separator);
        g_string_append(out, use_row(translation, row, "the suffix", *suffix));
        separator = ", ";
      }
    }
  g_string_append(out, *separator == '<' ? "" : ">");
}

static void write_call(PtxTranslation *translation, GString *out, const PtxStatement *statement,
                       const Row *row) {
  g_string_append(out, use_row(translation, row, "the instruction", statement->opcode));
  write_template_arguments(translation, out, statement->opcode);
  g_string_append_c(out, '(');
  guint first = ROW_GET(row, VOID) ? 0 : 1;
  for (guint n = first; n < statement->operands->len; n++) {
    g_string_append(out, n > first ? ", " : "");
    write_source(translation, out, statement->operands->pdata[n]);
  }
  g_string_append_c(out, ')');
}

// A special register is an integer already, so moving it to an operand needs no call.
static bool reads_special_register(const PtxTranslation *translation, const PtxStatement *move) {
  char **operands = (char **)move->operands->pdata;
  return g_str_has_prefix(move->opcode, "mov.") && strspn(move->opcode + 4, "usb") &&
         *operands[0] == '%' && g_ascii_isdigit(operands[0][1]) && *operands[1] == '%' &&
         table_row(translation->table, operands[1], KIND_PTX);
}

// Several destinations are written `{a, b}` or `a|b`.
static void write_assignment(PtxTranslation *translation, GString *out,
                             const PtxStatement *statement, const Row *row) {
  const char *text = statement->operands->pdata[0];
  GPtrArray *in_braces = in_brackets(text, "{}", ',');
  g_autoptr(GPtrArray) destinations = in_braces ? in_braces : ptx_split(text, '|');
  if (destinations->len > 1) {
    g_string_append(out, "cuport::ptx::split(");
    write_call(translation, out, statement, row);
    FOR_EACH_POINTER (char, destination, destinations) {
      g_string_append(out, ", ");
      if (g_str_equal(destination, "_"))
        g_string_append(out, "cuport::ptx::Sink()");
      else
        write_value(translation, out, destination);
    }
    g_string_append_c(out, ')');
    return;
  }
  write_value(translation, out, destinations->len ? destinations->pdata[0] : "");
  g_string_append(out, " = ");
  if (statement->operands->len == 2 && reads_special_register(translation, statement))
    write_value(translation, out, statement->operands->pdata[1]);
  else
    write_call(translation, out, statement, row);
}

static void write_instruction(PtxTranslation *translation, GString *out,
                              const PtxStatement *statement) {
  const Row *row = ptx_instruction_row(translation->table, statement);
  if (!row || !row->hip || (!ROW_GET(row, VOID) && statement->operands->len == 0)) {
    stop(translation, "the instruction", statement->opcode, row);
    return;
  }
  if (*statement->guard) {
    g_string_append(out, "if (");
    write_value(translation, out, statement->guard);
    g_string_append(out, ") ");
  }
  if (ROW_GET(row, VOID))
    write_call(translation, out, statement, row);
  else
    write_assignment(translation, out, statement, row);
}

static void declare(PtxTranslation *translation, GString *out, char *name) {
  if (!is_identifier(name + (*name == '%')))
    stop(translation, "the register", name, NULL);
  write_register(out, name);
  g_string_append(out, "{}, ");
  g_hash_table_add(translation->registers, name);
}

// `.reg .u32 a, r<2>` declares a, r0 and r1.
static void write_declaration(PtxTranslation *translation, GString *out, const GPtrArray *pieces) {
  const char *first = pieces->len ? pieces->pdata[0] : "";
  g_autofree char *type = g_strndup(first, strcspn(first, " %"));
  const Row *row = table_row(translation->table, type, KIND_PTX);
  row = row && !ROW_GET(row, MODIFIER) ? row : NULL;
  g_string_append_printf(out, "%s ", use_row(translation, row, "the register type", type));
  FOR_EACH_POINTER (char, piece, pieces) {
    g_autofree char *name = g_strchug(g_strdup(piece == first ? piece + strlen(type) : piece));
    const char *bracket = strchr(name, '<');
    long count = bracket ? strtol(bracket + 1, NULL, 10) : 0;
    if (count < 1 || count > MOST_REGISTERS)
      declare(translation, out, g_strdup(name));
    else
      for (long n = 0; n < count; n++)
        declare(translation, out, g_strdup_printf("%.*s%ld", (int)(bracket - name), name, n));
  }
  g_string_truncate(out, out->len - (pieces->len ? strlen(", ") : 0));
}

static void add_line(PtxTranslation *translation, const PtxStatement *statement) {
  GString *out = g_string_new(NULL);
  if (in_list(statement->opcode, "{ }"))
    g_string_append(out, statement->opcode);
  else if (g_str_equal(statement->opcode, ".reg"))
    write_declaration(translation, out, statement->operands);
  else
    write_instruction(translation, out, statement);
  g_ptr_array_add(translation->lines, g_string_free(out, FALSE));
}

PtxTranslation *ptx_translate(const Table *table, const Settings *settings, guint operand_count,
                              const GPtrArray *statements) {
  PtxTranslation *translation = g_new(PtxTranslation, 1);
  *translation = (PtxTranslation){.table = table,
                                  .settings = settings,
                                  .operand_count = operand_count,
                                  .lines = g_ptr_array_new_with_free_func(g_free),
                                  .rows = g_ptr_array_new(),
                                  .registers = string_set_new()};
  int depth = 0;
  FOR_EACH_POINTER (PtxStatement, statement, statements) {
    depth += depth >= 0 ? (*statement->opcode == '{') - (*statement->opcode == '}') : 0;
    if (!g_str_equal(statement->opcode, ".pragma")) // a hint to ptxas
      add_line(translation, statement);
  }
  if (depth != 0)
    stop(translation, "the unmatched", depth > 0 ? "{" : "}", NULL);
  return translation;
}

void ptx_translation_free(PtxTranslation *translation) {
  g_ptr_array_unref(translation->lines);
  g_ptr_array_unref(translation->rows);
  g_hash_table_unref(translation->registers);
  g_free(translation->obstacle);
  g_free(translation);
}
