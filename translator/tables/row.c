// The table format. The text is cut up where it lies, and rows with no attributes of their own
// share those of their @with line.
#include "tables/row.h"

#define AS_SPELLING(name, spelling) spelling,
static const char *const kind_names[] = {ROW_KINDS(AS_SPELLING)};
static const char *const attribute_names[] = {ROW_ATTRIBUTES(AS_SPELLING)};
static const char *const role_names[] = {ROLES(AS_SPELLING) NULL};
static const char *const no_attributes[ATTRIBUTE_COUNT];

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static char *next_column(char **line) {
  char *start = *line;
  while (is_blank(*start))
    start++;
  char *end = start;
  while (*end && !is_blank(*end))
    end++;
  *line = *end ? end + 1 : end;
  *end = '\0';
  return *start ? start : NULL;
}

static const char *cut_note(char *line) {
  char *bar = strchr(line, '|');
  if (!bar)
    return NULL;
  *bar = '\0';
  const char *note = g_strstrip(bar + 1);
  return *note ? note : NULL;
}

// "3" or "2-4".
static bool parse_range(const char *text, long *low, long *high) {
  char *end;
  *low = *high = strtol(text, &end, 10);
  if (*end == '-')
    *high = strtol(end + 1, &end, 10);
  return g_ascii_isdigit(*text) && !*end && *low <= *high;
}

bool roles_parse(const char *list, Roles *roles, GError **error) {
  g_auto(GStrv) names = g_strsplit(list, ",", -1);
  for (char **name = names; *name; name++) {
    int bit = 0;
    while (role_names[bit] && !g_str_equal(role_names[bit], *name))
      bit++;
    if (!role_names[bit])
      return fail(error, "'is=' has no role '%s'", *name);
    *roles |= (Roles)1 << bit;
  }
  return true;
}

static bool check_value(Attribute attribute, const char *value, GError **error) {
  const char *name = attribute_names[attribute];
  long low, high;
  if (!*value)
    return fail(error, "'%s' needs a value", name);
  if (attribute == ATTRIBUTE_ARGS && !parse_range(value, &low, &high))
    return fail(error, "'%s%s' is neither a number nor a range such as 2-4", name, value);
  bool is_position = attribute == ATTRIBUTE_KERNEL || attribute == ATTRIBUTE_SHARED_BYTES;
  if ((is_position || attribute == ATTRIBUTE_PRESENTS) &&
      !g_ascii_string_to_unsigned(value, 10, is_position, G_MAXINT, NULL, NULL))
    return fail(error, "'%s%s' is not a number in range", name, value);
  if (attribute == ATTRIBUTE_VENDOR && !in_list(value, "amd nvidia"))
    return fail(error, "'%s%s' is neither amd nor nvidia", name, value);
  return attribute != ATTRIBUTE_IS || roles_parse(value, &(Roles){0}, error);
}

static bool parse_attribute(const char *column, const char **attributes, GError **error) {
  const char *equals = strchr(column, '=');
  size_t length = equals ? (size_t)(equals + 1 - column) : strlen(column);
  for (Attribute each = 0; each < ATTRIBUTE_COUNT; each++)
    if (strlen(attribute_names[each]) == length &&
        g_str_has_prefix(column, attribute_names[each])) {
      attributes[each] = column + length;
      return !equals || check_value(each, equals + 1, error);
    }
  return fail(error, "unknown attribute '%s' (a note starts with '|')", column);
}

static bool parse_attributes(char *line, Row *row, GPtrArray *memory, GError **error) {
  const char **own = NULL;
  for (const char *column; (column = next_column(&line));) {
    if (!own) {
      row->attributes = own = g_memdup2(row->attributes, sizeof no_attributes);
      g_ptr_array_add(memory, own);
    }
    if (!parse_attribute(column, own, error))
      return false;
  }
  return true;
}

static bool is_qualified_name(const char *name) {
  while (is_word_byte(*name) || (name[0] == ':' && name[1] == ':' && is_word_byte(name[2])))
    name += *name == ':' ? 2 : 1;
  return !*name;
}

static bool parse_row(char *line, Row *row, GPtrArray *memory, GError **error) {
  const char *kind = next_column(&line);
  const char *hip = next_column(&line);
  if (!hip)
    return fail(error, "a row needs three columns: CUDA name, kind and HIP name");
  while (row->kind < KIND_COUNT && !g_str_equal(kind_names[row->kind], kind))
    row->kind++;
  if (row->kind == KIND_COUNT)
    return fail(error, "unknown kind '%s'", kind);
  if ((row->kind <= KIND_FIELD || row->kind >= KIND_MEMBER) && !is_qualified_name(row->cuda))
    return fail(error, "'%s' is not a name", row->cuda);
  row->hip = g_str_equal(hip, "=") ? row->cuda : g_str_equal(hip, "-") ? NULL : hip;
  if (!parse_attributes(line, row, memory, error))
    return false;
  if (row->kind == KIND_HAZARD && !ROW_GET(row, WARN) && !ROW_GET(row, ERROR))
    return fail(error, "the hazard '%s' needs its rule: warn=RULE or error=RULE", row->cuda);
  if (!row->note && (!row->hip || ROW_GET(row, WARN) || ROW_GET(row, ERROR)))
    return fail(error, "'%s' is reported, so it needs a note: '| why, and what to do'", row->cuda);
  return true;
}

static bool parse_instruction(const char *name, char *line, Row *defaults, GPtrArray *memory,
                              GError **error) {
  if (g_str_equal(name, "@with"))
    return parse_attributes(line, defaults, memory, error);
  if (!in_list(name, "@library @format"))
    return fail(error, "unknown instruction '%s'", name);
  const char *value = next_column(&line);
  if (!value || next_column(&line))
    return fail(error, "'%s' takes one word", name);
  if (g_str_equal(name, "@library"))
    defaults->library = value;
  else if (!g_str_equal(value, "1"))
    return fail(error, "format %s is unknown to this cuport, which reads format 1", value);
  return true;
}

static bool parse_line(char *line, Row *defaults, GArray *rows, GPtrArray *memory, GError **error) {
  const char *note = cut_note(line);
  const char *first = next_column(&line);
  if (!first && note)
    return fail(error, "a note needs a row before it, on the same line");
  if (!first || g_str_equal(first, "@with")) {
    defaults->attributes = no_attributes;
    defaults->note = note;
  }
  if (!first || *first == '#')
    return true;
  if (*first == '@')
    return parse_instruction(first, line, defaults, memory, error);
  Row row = *defaults;
  row.cuda = first;
  row.note = note ? note : row.note;
  if (!parse_row(line, &row, memory, error))
    return false;
  g_array_append_val(rows, row);
  return true;
}

bool rows_parse(const char *file, char *text, GArray *rows, GPtrArray *memory, GError **error) {
  Row defaults = {.file = file, .library = "user", .attributes = no_attributes};
  if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
    text += 3;
  for (char *line; (line = strsep(&text, "\n"));) {
    defaults.line++;
    if (!parse_line(line, &defaults, rows, memory, error)) {
      g_prefix_error(error, "%s:%d: ", file, defaults.line);
      return false;
    }
  }
  return true;
}

char *row_format(const Row *row) {
  GString *text = g_string_new(row->cuda);
  g_string_append_printf(text, "  %s  %s", kind_names[row->kind], row->hip ? row->hip : "-");
  for (Attribute each = 0; each < ATTRIBUTE_COUNT; each++)
    if (row->attributes[each])
      g_string_append_printf(text, "  %s%s", attribute_names[each], row->attributes[each]);
  return g_string_free(text, FALSE);
}

bool row_is_conditional(const Row *row) { return ROW_GET(row, ARGS) || ROW_GET(row, WHEN); }

bool row_is_callable(const Row *row) {
  return row->kind == KIND_FUNCTION || row->kind == KIND_DEVICE;
}

bool row_renames(const Row *row) { return row->hip && !g_str_equal(row->hip, row->cuda); }

bool row_takes(const Row *row, int argument_count) {
  long low, high;
  return !ROW_GET(row, ARGS) || (parse_range(ROW_GET(row, ARGS), &low, &high) &&
                                 low <= argument_count && argument_count <= high);
}
