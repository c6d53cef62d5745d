#include "build_files/make_reader.h"

#include "build_files/porter.h"

static guint continuation_at(const char *text, guint at, guint end) {
  guint next = at + 1 + (at + 1 < end && text[at + 1] == '\r');
  return text[at] == '\\' && next < end && text[next] == '\n' ? next + 1 - at : 0;
}

static guint line_end(const Source *source, guint at) {
  const char *text = source->text;
  while (at < source->size && text[at] != '\n') {
    bool is_pair = text[at] == '\\' && at + 1 < source->size && text[at + 1] == '\\';
    at += MAX(1u + is_pair, continuation_at(text, at, source->size));
  }
  return MIN(at + 1, source->size);
}

// Past the reference that starts at `at`, or past the one byte there.
static guint step(const char *text, guint at, guint end) {
  if (text[at] != '$' || at + 1 >= end || !strchr("({", text[at + 1]))
    return at + 1;
  char open = text[at + 1], close = open == '(' ? ')' : '}';
  for (int depth = 0; ++at < end;)
    if ((depth += (text[at] == open) - (text[at] == close)) == 0)
      return at + 1;
  return end;
}

static guint find(const char *text, Range range, const char *bytes) {
  guint at = range.begin;
  while (at < range.end && !(strchr(bytes, text[at]) && (at == 0 || text[at - 1] != '\\')))
    at = step(text, at, range.end);
  return at;
}

// Past the line's next word if that is one of the keywords, or else `at`.
static guint past_keyword(const Source *source, guint at, const char *keywords) {
  guint begin = at;
  while (begin < source->size && strchr(" \t", source->text[begin]))
    begin++;
  guint end = begin;
  while (end < source->size && (g_ascii_isalpha(source->text[end]) || source->text[end] == '-'))
    end++;
  g_autofree char *word = g_strndup(source->text + begin, end - begin);
  bool ends = end == source->size || strchr(" \t\r\n(", source->text[end]);
  return ends && in_list(word, keywords) ? end : at;
}

static bool opens_with(const Source *source, guint at, const char *keywords) {
  return past_keyword(source, at, keywords) > at;
}

static bool opens_define(const Source *source, guint at) {
  for (guint next; (next = past_keyword(source, at, "override export private")) > at;)
    at = next;
  return opens_with(source, at, "define");
}

static char *last_word(const char *text, Range range) {
  while (range.end > range.begin && strchr(" \t\r\n:+?!=", text[range.end - 1]))
    range.end--;
  guint begin = range.end;
  while (begin > range.begin && !strchr(" \t:", text[begin - 1]))
    begin--;
  return g_strndup(text + begin, range.end - begin);
}

static void read_define(const Source *source, Statement *statement) {
  statement->kind = STATEMENT_ASSIGNMENT;
  statement->variable = last_word(source->text, statement->body);
  guint at = statement->lines.end;
  for (int depth = 1; at < source->size; at = line_end(source, at))
    if ((depth += opens_with(source, at, "define") - opens_with(source, at, "endef")) == 0)
      break;
  statement->body = (Range){statement->lines.end, at};
  statement->lines.end = line_end(source, at);
}

typedef struct {
  bool in_rule;
  Range prerequisites;
  guint depth, switch_depth; // of conditionals; the second is 0 outside a neutral port's
} State;

static void follow_conditional(const Source *source, Range line, State *state) {
  static const char opening[] = "ifeq ($(" VENDOR_SWITCH "),amd)";
  if (opens_with(source, line.begin, "endif")) {
    state->switch_depth = state->switch_depth == state->depth ? 0 : state->switch_depth;
    state->depth -= state->depth > 0;
  } else if (!opens_with(source, line.begin, "else")) {
    state->depth++;
    if (!state->switch_depth &&
        memmem(source->text + line.begin, line.end - line.begin, opening, strlen(opening)))
      state->switch_depth = state->depth;
  }
}

static void classify(const Source *source, Statement *statement, State *state) {
  const char *text = source->text;
  Range *body = &statement->body;
  if (state->in_rule && text[body->begin] == '\t') {
    statement->kind = STATEMENT_RECIPE;
    statement->prerequisites = state->prerequisites;
    return;
  }
  body->end = find(text, *body, "#");
  guint equals = find(text, *body, "="), colon = find(text, *body, ":");
  guint recipe = find(text, (Range){colon, body->end}, ";");
  if (opens_with(source, body->begin, "ifeq ifneq ifdef ifndef else endif")) {
    statement->kind = STATEMENT_CONDITIONAL;
    follow_conditional(source, *body, state);
    return;
  }
  if (opens_with(source, body->begin, "include -include sinclude vpath"))
    return;
  if (opens_define(source, body->begin)) {
    read_define(source, statement);
  } else if (equals < recipe) {
    statement->kind = STATEMENT_ASSIGNMENT;
    statement->variable = last_word(text, (Range){body->begin, equals});
    statement->is_shell = equals > body->begin && text[equals - 1] == '!';
    body->begin = equals + 1;
  } else if (colon < body->end) {
    statement->kind = STATEMENT_RULE;
    // Those of a static pattern rule follow its second colon.
    guint second = find(text, (Range){colon + 1, recipe}, ":");
    state->prerequisites = statement->prerequisites =
        (Range){(second < recipe ? second : colon) + 1, recipe};
  } else {
    return;
  }
  state->in_rule = statement->kind == STATEMENT_RULE;
}

static void statement_clear(void *data) { g_free(((Statement *)data)->variable); }

GArray *make_statements(const Source *source) {
  GArray *statements = NEW_ARRAY(Statement);
  g_array_set_clear_func(statements, statement_clear);
  State state = {0};
  for (guint at = source->start; at < source->size;) {
    Range lines = {at, line_end(source, at)};
    Statement statement = {.kind = STATEMENT_OTHER, .lines = lines, .body = lines};
    classify(source, &statement, &state);
    statement.is_conditional = state.depth > 0;
    statement.is_switched = state.switch_depth > 0;
    g_array_append_val(statements, statement);
    at = statement.lines.end;
  }
  return statements;
}

static guint word_end(const char *text, guint at, guint end) {
  for (char quote = 0; at < end && text[at] != '\n'; at = step(text, at, end)) {
    if (!quote && (strchr(" \t\r;&|", text[at]) || continuation_at(text, at, end)))
      break;
    if (text[at] == '\\' && at + 1 < end)
      at++;
    else if (text[at] == quote)
      quote = 0;
    else if (!quote && strchr("\"'", text[at]))
      quote = text[at];
  }
  return at;
}

GPtrArray *make_commands(const Source *source, Range range) {
  GPtrArray *commands = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  const char *text = source->text;
  GArray *words = NULL;
  for (guint at = range.begin; at < range.end;) {
    Range word = {at, word_end(text, at, range.end)};
    if (word.end == at) {
      words = strchr(";&|\n", text[at]) ? NULL : words;
      at += MAX(1, continuation_at(text, at, range.end));
      continue;
    }
    if (!words)
      g_ptr_array_add(commands, words = NEW_ARRAY(Range));
    g_array_append_val(words, word);
    at = word.end;
  }
  return commands;
}

// In a foreach's last argument, as in -gencode a,b, a comma is text.
GArray *make_arguments(const Source *source, Range range) {
  GArray *arguments = NEW_ARRAY(Range);
  for (guint at = range.begin; at < range.end;) {
    Range argument = {at, arguments->len == 2 ? range.end
                                              : find(source->text, (Range){at, range.end}, ",")};
    g_array_append_val(arguments, argument);
    at = argument.end + 1;
  }
  return arguments;
}
