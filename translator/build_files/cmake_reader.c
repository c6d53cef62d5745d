#include "build_files/cmake_reader.h"

// Past the [[...]] or [=[...]=] that opens at `at`, or `at` if none does.
static guint past_brackets(const Source *source, guint at) {
  const char *text = source->text;
  guint inner = at + 1;
  while (inner < source->size && text[inner] == '=')
    inner++;
  if (inner >= source->size || text[at] != '[' || text[inner] != '[')
    return at;
  g_autofree char *close = g_strdup_printf("]%.*s]", (int)(inner - at - 1), text + at + 1);
  const char *found = memmem(text + inner, source->size - inner, close, strlen(close));
  return found ? found + strlen(close) - text : source->size;
}

static guint past_space(const Source *source, guint at) {
  while (at < source->size && (g_ascii_isspace(source->text[at]) || source->text[at] == '#')) {
    guint past = source->text[at++] == '#' ? past_brackets(source, at) : 0;
    if (past == at)
      while (at < source->size && source->text[at] != '\n')
        at++;
    at = MAX(at, past);
  }
  return at;
}

static guint argument_end(const Source *source, guint at) {
  const char *text = source->text;
  guint begin = at, past = past_brackets(source, at);
  for (bool quoted = false; past == begin && at < source->size; at++) {
    if (!quoted && (g_ascii_isspace(text[at]) || strchr("()#", text[at])))
      break;
    if (text[at] == '\\')
      at++;
    else if (text[at] == '"' && !(quoted = !quoted) && text[begin] == '"')
      return at + 1;
  }
  return MIN(MAX(at, past), source->size);
}

static Range lines_of(const Source *source, Range range) {
  Range lines = range;
  while (lines.begin > source->start && strchr(" \t", source->text[lines.begin - 1]))
    lines.begin--;
  while (lines.end < source->size && strchr(" \t\r", source->text[lines.end]))
    lines.end++;
  if (lines.end < source->size && source->text[lines.end] == '#' &&
      past_brackets(source, lines.end + 1) == lines.end + 1)
    while (lines.end < source->size && source->text[lines.end] != '\n')
      lines.end++;
  lines.end += lines.end < source->size && source->text[lines.end] == '\n';
  return lines;
}

static void command_clear(void *data) {
  Command *command = data;
  g_free(command->name);
  g_array_unref(command->arguments);
}

static bool read_command(const Source *source, guint at, Command *command) {
  const char *text = source->text;
  guint end = at;
  while (end < source->size && is_word_byte(text[end]))
    end++;
  *command = (Command){g_ascii_strdown(text + at, end - at), {at, 0}, {0}, NEW_ARRAY(Range)};
  for (int depth = 0; (at = past_space(source, end)) < source->size;) {
    end = strchr("()", text[at]) ? at + 1 : argument_end(source, at);
    depth += (text[at] == '(') - (text[at] == ')');
    if (depth <= 0) {
      command->range.end = end;
      command->lines = lines_of(source, command->range);
      return depth == 0 && text[at] == ')';
    }
    if (!strchr("()", text[at]))
      g_array_append_val(command->arguments, ((Range){at, end}));
  }
  return false;
}

static guint next_line(const Source *source, guint at) {
  const char *end = memchr(source->text + at, '\n', source->size - at);
  return end ? end + 1 - source->text : source->size;
}

GArray *cmake_commands(const Source *source, GArray *unread) {
  GArray *commands = NEW_ARRAY(Command);
  g_array_set_clear_func(commands, command_clear);
  for (guint at = past_space(source, source->start); at < source->size;
       at = past_space(source, at)) {
    Command command;
    if (read_command(source, at, &command)) {
      g_array_append_val(commands, command);
      at = command.range.end;
      continue;
    }
    // A command that is never closed takes the rest of the file.
    Range skipped = {at, command.range.end ? next_line(source, at) : source->size};
    g_array_append_val(unread, skipped);
    command_clear(&command);
    at = skipped.end;
  }
  return commands;
}
