#include "nvcc/flags.h"

static Flag with_value(const char *spelling, const char *value, int count) {
  const BuildRow *row = flag_row(spelling, value);
  return row && row->takes_value ? (Flag){row, value, count} : (Flag){.count = 1};
}

// As in -Idir and -O3. A flag that only begins like these, such as -Ofast, is the host's.
static Flag read_attached(const char *word) {
  if (!word[1] || !word[2])
    return (Flag){.count = 1};
  bool numeric = strchr("Ot", word[1]) && (g_ascii_isdigit(word[2]) || word[2] == '$');
  if (!numeric && !strchr("DUILlo", word[1]))
    return (Flag){.count = 1};
  return with_value((char[]){'-', word[1], '\0'}, word + 2, 1);
}

Flag flag_read(char *const *words) {
  const char *word = *words;
  if (*word != '-')
    return (Flag){.count = 1};
  g_autofree char *spelling = g_strndup(word, strcspn(word, "="));
  const BuildRow *row = flag_row(spelling, NULL);
  const char *equals = strchr(word, '=');
  if (!row)
    return read_attached(word);
  if (equals)
    return with_value(spelling, equals + 1, 1);
  if (!row->takes_value)
    return (Flag){row, NULL, 1};
  return words[1] ? with_value(spelling, words[1], 2) : (Flag){row, NULL, 1};
}

bool flag_takes_next(const char *word) {
  return flag_read((char *[]){(char *)word, "value", NULL}).count == 2;
}

static void end_value(GStrvBuilder *values, GString *value) {
  if (value->len)
    g_strv_builder_add(values, value->str);
  g_string_truncate(value, 0);
}

// nvcc starts its tools through a shell, and guards only a macro's text from it.
static void end_item(GStrvBuilder *values, Role role, GString *item) {
  g_auto(GStrv) words = NULL;
  bool is_split = role == ROLE_HOST || role == ROLE_LINK || role == ROLE_RUN_WITH;
  if (is_split && g_shell_parse_argv(item->str, NULL, &words, NULL)) {
    g_strv_builder_addv(values, (const char **)words);
    g_string_truncate(item, 0);
  } else if (role != ROLE_DEFINE) {
    g_string_replace(item, "\"", "", 0);
  }
  end_value(values, item);
}

GStrv flag_values(Flag flag) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  g_autoptr(GString) item = g_string_new("");
  bool is_list = flag.row->takes_list, quoted = false;
  for (const char *at = flag.value; *at; at++) {
    quoted ^= *at == '"';
    if (is_list && *at == ',' && !quoted)
      end_item(values, flag.row->role, item);
    else
      g_string_append_c(item, is_list && *at == '\\' && at[1] ? *++at : *at);
  }
  end_item(values, flag.row->role, item);
  return g_strv_builder_end(values);
}

static bool is_quote(const char *at) { return *at == '"' || *at == '\''; }

GStrv flag_written_values(Flag flag) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  g_autoptr(GString) value = g_string_new("");
  bool for_host = flag.row->role == ROLE_HOST;
  int quote = 0, around = 0;
  const char *separators = for_host ? ", \t" : flag.row->takes_list ? "," : "";
  int depth = 0;
  for (const char *at = flag.value; *at; at++) {
    depth += (strchr("({", *at) != NULL) - (strchr(")}", *at) != NULL);
    // The quotes around a host compiler's flags only keep them together.
    const char *mark = at + (*at == '\\');
    if (for_host && is_quote(mark) && (*mark == around || !g_str_has_prefix(value->str, "-D"))) {
      around = *mark == around ? 0 : (guchar)*mark;
      at = mark;
      continue;
    }
    quote = *at == quote ? 0 : !quote && is_quote(at) ? (guchar)*at : quote;
    bool is_linkers = around && *at == ',' &&
                      (g_str_equal(value->str, "-Wl") || g_str_has_prefix(value->str, "-Wl,"));
    if (*separators && *at == '\\' && at[1] == ',')
      g_string_append_c(value, *++at);
    else if (depth <= 0 && !quote && !is_linkers && strchr(separators, *at))
      end_value(values, value);
    else
      g_string_append_c(value, *at);
  }
  end_value(values, value);
  return g_strv_builder_end(values);
}

const BuildRow *flag_translate(const BuildRow *row, const char *value, GPtrArray *words) {
  const BuildRow *library = row->role == ROLE_LIBRARY ? library_row(value) : NULL;
  if (library && library->role == ROLE_LACKING)
    return library;
  if (library && !(value = library->words[0]))
    return NULL;
  if (row->role == ROLE_HOST)
    row = flag_row("host", value);
  for (char **word = row->words; *word; word++) {
    GString *text = g_string_new(*word);
    if (value)
      g_string_replace(text, "%", value, 1);
    g_ptr_array_add(words, g_string_free(text, FALSE));
  }
  return NULL;
}
