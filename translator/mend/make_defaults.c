#include "build_files/make_reader.h"
#include "build_files/porter.h"
#include "mend/defaults.h"

// `debug: FLAGS += -DTRACE`
#define FOR_ONE_TARGET "^(?!all\\b)[^=:%\\s][^=:%]*: *\\w+ *[:+?]?="
#define COMPARISON                                                                                 \
  "^(?|\\(\\s*\"?(.*?)\"?\\s*,\\s*\"?(.*?)\"?\\s*\\)|[\"'](.*?)[\"']\\s+[\"'](.*)[\"'])$"

// On one line.
static char *text_of(const Source *makefile, Range range) {
  GString *text = g_string_new_len(makefile->text + range.begin, range.end - range.begin);
  g_string_replace(text, "\\\r\n", " ", 0);
  g_string_replace(text, "\\\n", " ", 0);
  return g_strchomp(g_string_free(text, FALSE));
}

static Truth operands_are_equal(const Defaults *defaults, const char *operands, const char *unset) {
  g_autofree char *expanded = defaults_expand(defaults, operands, unset);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(pattern_compiled(COMPARISON), expanded, 0, &match))
    return MAYBE;
  g_autofree char *left = g_match_info_fetch(match, 1), *right = g_match_info_fetch(match, 2);
  return values_are_equal(left, right);
}

// `line` starts with ifeq or its kin.
static Truth test(const Defaults *defaults, const char *line, const char *unset) {
  const char *rest = line + strspn(line, G_CSET_a_2_z);
  g_autofree char *operands = g_strstrip(g_strdup(rest));
  Truth holds;
  if (rest[-1] == 'q') {
    holds = operands_are_equal(defaults, operands, unset);
  } else {
    g_autofree char *reference = g_strdup_printf("$(%s)", operands);
    g_autofree char *value = defaults_expand(defaults, reference, unset);
    holds = truth_not(values_are_equal(value, ""));
  }
  return g_str_has_prefix(line, "ifn") ? truth_not(holds) : holds;
}

static void follow_conditional(Defaults *defaults, const char *line, const char *unset) {
  line += strspn(line, " \t");
  if (g_str_has_prefix(line, "endif")) {
    defaults_close(defaults);
    return;
  }
  if (g_str_has_prefix(line, "else"))
    line += strlen("else") + strspn(line + strlen("else"), " \t");
  else
    defaults_open(defaults);
  defaults_branch(defaults, g_str_has_prefix(line, "if") ? test(defaults, line, unset) : YES);
}

static void assign(Defaults *defaults, const Source *makefile, const Statement *statement) {
  const char *head = makefile->text + statement->lines.begin;
  guint length = statement->body.begin - statement->lines.begin;
  int before_equals = length >= 2 && head[length - 1] == '=' ? head[length - 2] : '\0';
  if (before_equals == '?' && defaults_has(defaults, statement->variable))
    return;
  g_autofree char *text = text_of(makefile, statement->body);
  g_autofree char *value = defaults_expand(defaults, g_strchug(text), NULL);
  bool is_whole = before_equals && before_equals != '+' && !statement->is_shell;
  defaults_set(defaults, statement->variable, is_whole ? value : UNKNOWN_VALUE);
}

void defaults_read_makefile(Defaults *defaults, const Source *makefile, const char *source) {
  const char *name = strrchr(source, '/') + 1;
  g_autofree char *object = g_strdup_printf("%.*s.o", (int)strcspn(name, "."), name);
  g_autoptr(GArray) statements = make_statements(makefile);
  defaults_choose_back_end(defaults, makefile);
  const char *unset = ""; // until an include may have set anything
  FOR_EACH (const Statement, statement, statements) {
    g_autofree char *line = text_of(makefile, (Range){statement->lines.begin, statement->body.end});
    if (statement->kind == STATEMENT_CONDITIONAL) {
      follow_conditional(defaults, line, unset);
      continue;
    }
    bool is_for_some = statement->kind == STATEMENT_RECIPE ||
                       (text_matches(line, FOR_ONE_TARGET) && !strstr(line, object));
    if (statement->kind == STATEMENT_OTHER && strstr(line, "include"))
      unset = NULL;
    if (statement->kind == STATEMENT_ASSIGNMENT && !is_for_some)
      assign(defaults, makefile, statement);
    if (!is_for_some || strstr(line, name))
      defaults_keep(defaults, line);
  }
}
