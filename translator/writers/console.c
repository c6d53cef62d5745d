#include "writers/console.h"

#include "base/file_kinds.h"
#include "writers/summary.h"

#include <stdio.h>
#include <unistd.h>

enum { FIRST_PROGRESS_MICROSECONDS = 500000, PROGRESS_MICROSECONDS = 100000 };

Console console_start(guint total) {
  gint64 due = isatty(STDERR_FILENO) ? g_get_monotonic_time() + FIRST_PROGRESS_MICROSECONDS : 0;
  return (Console){.total = total, .next_progress = due};
}

void console_sum_up(Console *console) { console->switches = string_set_new(); }

static void clear_progress(Console *console) {
  if (console->shows_progress)
    fputs("\r\033[K", stderr);
  console->shows_progress = false;
}

static void show_progress(Console *console) {
  if (!console->next_progress || g_get_monotonic_time() < console->next_progress)
    return;
  fprintf(stderr, "\rcuport: %u of %u files", console->done, console->total);
  console->shows_progress = true;
  console->next_progress = g_get_monotonic_time() + PROGRESS_MICROSECONDS;
}

static void append_caret(GString *text, const Finding *finding) {
  const char *excerpt = finding->excerpt;
  for (guint i = 0; i + 1 < finding->excerpt_column; i++)
    if (((guchar)excerpt[i] & 0xC0) != 0x80) // a UTF-8 character takes one column
      g_string_append_c(text, excerpt[i] == '\t' ? '\t' : ' ');
  g_string_append_c(text, '^');
  size_t length =
      MIN(finding->range.end - finding->range.begin, strlen(excerpt + finding->excerpt_column - 1));
  for (size_t i = 1; i < length; i++)
    g_string_append_c(text, '~');
}

// One finding, with its line, a caret and the advice.
static void finding_format(GString *text, const char *path, const Finding *finding) {
  append_printable(text, path);
  g_string_append_printf(text, ":%u:%u: %s: ", finding->line, finding->column,
                         finding->severity == SEVERITY_ERROR ? "error" : "warning");
  append_printable(text, finding->message);
  g_string_append_printf(text, " [%s]\n%5u | ", finding->rule, finding->line);
  append_printable(text, finding->excerpt);
  int margin = MAX(5, g_snprintf(NULL, 0, "%u", finding->line));
  g_string_append_printf(text, "\n%*s | ", margin, "");
  append_caret(text, finding);
  g_string_append_printf(text, "\n%*s = ", margin, "");
  append_printable(text, finding->advice);
  g_string_append_c(text, '\n');
}

void console_result(Console *console, const Item *item, const Result *result) {
  g_autoptr(GString) text = g_string_new("");
  if (result->own_port && !console->told_of_own_port) {
    g_autofree char *notice = own_port_notice(result->own_port);
    append_printable(g_string_append(text, "cuport: note: "), notice);
    g_string_append_c(text, '\n');
    console->told_of_own_port = true;
  }
  FOR_EACH (const Finding, finding, result->findings) {
    if (finding_was_told(finding))
      continue;
    if (console->switches)
      switches_count(console->switches, finding);
    finding_format(text, item->path, finding);
    ++*(finding->severity == SEVERITY_ERROR ? &console->errors : &console->warnings);
  }
  if (text->len) {
    clear_progress(console);
    fputs(text->str, stderr);
  }
  if (result->error) {
    console_error(console, "%s", result->error);
    console->refused++;
  }
  console->done++;
  bool is_build = item->kind == ITEM_BUILD && (is_build_file(item->absolute) || result->edit_count);
  if (item->kind == ITEM_SOURCE || is_build) {
    Tally *tally = is_build ? &console->build_files : &console->sources;
    tally->files++;
    tally->changed += result->edit_count > 0 && !result->error;
  }
  show_progress(console);
}

G_GNUC_PRINTF(3, 0)
static void say(Console *console, const char *severity, const char *format, va_list arguments) {
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  g_autoptr(GString) text = g_string_new("");
  append_printable(text, message);
  clear_progress(console);
  fprintf(stderr, "cuport: %s: %s\n", severity, text->str);
}

void console_error(Console *console, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(console, "error", format, arguments);
  va_end(arguments);
  console->status = EXIT_TROUBLE;
}

void console_warning(Console *console, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(console, "warning", format, arguments);
  va_end(arguments);
  console->warnings++;
}

void print_warning(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(&(Console){0}, "warning", format, arguments);
  va_end(arguments);
}

static void print_summary(const Console *console) {
  g_autoptr(GString) text = g_string_new("cuport: ");
  append_count(text, console->sources.files, "source file");
  g_string_append_printf(text, ", %u changed by the port; ", console->sources.changed);
  if (console->build_files.files) {
    append_count(text, console->build_files.files, "build file");
    g_string_append_printf(text, ", %u changed; ", console->build_files.changed);
  }
  append_findings(text, console->errors, console->warnings, console->switches);
  if (console->refused) {
    append_count(g_string_append(text, "; "), console->refused, "file");
    g_string_append(text, " failed");
  }
  fprintf(stderr, "%s\n", text->str);
}

ExitStatus console_finish(Console *console, bool with_summary) {
  clear_progress(console);
  if (with_summary)
    print_summary(console);
  g_clear_pointer(&console->switches, g_hash_table_unref);
  return MAX(console->status, fail_on_status(console->fail_on, console->errors, console->warnings));
}

bool fail_on_check(const char *level, GError **error) {
  return !level || in_list(level, "error warning never") ||
         fail(error, "--fail-on takes error, warning or never, not '%s'", level);
}

ExitStatus fail_on_status(const char *level, long errors, long warnings) {
  long count = errors + (g_strcmp0(level, "warning") == 0 ? warnings : 0);
  return count && g_strcmp0(level, "never") != 0 ? EXIT_LEFT_OVER : EXIT_DONE;
}
