#include "tables/criteria.h"

enum { MOST_DIGITS = 9 };

#define AS_FORM(name, spelling, has_argument) {spelling, has_argument},
static const struct {
  const char *spelling;
  bool has_argument;
} forms[] = {CRITERIA(AS_FORM)};

static bool read_number(const char **at, gint64 *number) {
  size_t digits = strspn(*at, "0123456789");
  *number = g_ascii_strtoll(*at, NULL, 10);
  *at += digits;
  return digits > 0 && digits <= MOST_DIGITS;
}

static bool read_operand(const char **at, Criterion *criterion) {
  if (criterion->kind == CRITERION_ABOVE)
    return read_number(at, &criterion->number);
  if (criterion->kind == CRITERION_NO_MULTIPLE)
    return read_number(at, &criterion->number) && criterion->number > 0;
  if (!g_str_has_suffix(forms[criterion->kind].spelling, "="))
    return true;
  size_t length = strcspn(*at, ",");
  g_strlcpy(criterion->names, *at, MIN(length + 1, sizeof criterion->names));
  g_strdelimit(criterion->names, "/", ' ');
  *at += length;
  return length > 0 && length < sizeof criterion->names;
}

bool criterion_next(const char **rest, Criterion *criterion) {
  const char *at = *rest;
  *criterion = (Criterion){.negated = *at == '!'};
  at += criterion->negated;
  bool has_argument = *at == '$';
  gint64 argument = 0;
  at += has_argument;
  if (has_argument && !read_number(&at, &argument))
    return false;
  criterion->argument = argument;
  for (; criterion->kind < CRITERION_COUNT; criterion->kind++) {
    const char *spelling = forms[criterion->kind].spelling;
    if (forms[criterion->kind].has_argument != has_argument || !g_str_has_prefix(at, spelling))
      continue;
    at += strlen(spelling);
    if (!read_operand(&at, criterion) || (*at && *at != ','))
      return false;
    *rest = at + (*at == ',');
    return true;
  }
  return false;
}

bool criteria_check(const Row *row, GError **error) {
  Criterion criterion;
  for (const char *rest = ROW_GET(row, IF); rest && *rest;)
    if (!criterion_next(&rest, &criterion))
      return fail(error, "%s:%d: '%s' is no criterion such as $2=NAME or $3>0", row->file,
                  row->line, rest);
  return true;
}
