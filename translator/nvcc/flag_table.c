// The tables are built in and never change, so each is read once and kept.
#include "nvcc/flag_table.h"

#include "base/embedded.h"

#include <fnmatch.h>

#define AS_SPELLING(name, spelling) spelling,
static const char *const role_names[] = {FLAG_ROLES(AS_SPELLING)};

static Role role_named(const char *name) {
  size_t role = 0;
  while (role < G_N_ELEMENTS(role_names) && !g_str_equal(role_names[role], name))
    role++;
  g_assert(role < G_N_ELEMENTS(role_names));
  return (Role)role;
}

static void read_row(GArray *rows, char *line) {
  char *note = strstr(line, " | "), *rest;
  if (note)
    *note = '\0';
  char *spellings = strtok_r(line, " ", &rest);
  const char *value = strtok_r(NULL, " ", &rest);
  BuildRow row = {.takes_value = *value != '-',
                  .takes_list = g_str_equal(value, "list"),
                  .only = *value == '=' ? value + 1 : NULL,
                  .role = role_named(strtok_r(NULL, " ", &rest)),
                  .note = note ? note + strlen(" | ") : NULL};
  row.words = g_strsplit(g_strstrip(rest), " ", -1);
  for (char *spelling; (spelling = strsep(&spellings, ","));) {
    row.telltale = g_str_has_suffix(spelling, "!");
    spelling[strcspn(spelling, "!")] = '\0';
    row.spelling = spelling;
    g_array_append_val(rows, row);
  }
}

static const GArray *rows_of(const char *path, GArray **rows) {
  if (*rows)
    return *rows;
  *rows = NEW_ARRAY(BuildRow);
  for (char *rest = g_strdup(embedded_find(path)->text), *line; (line = strsep(&rest, "\n"));)
    if (*line && *line != '#')
      read_row(*rows, line);
  return *rows;
}

const GArray *build_name_rows(void) {
  static GArray *rows;
  return rows_of("mappings/builds/names.txt", &rows);
}

const BuildRow *flag_row(const char *spelling, const char *value) {
  static GArray *kept;
  const GArray *rows = rows_of("mappings/builds/nvcc.txt", &kept);
  FOR_EACH (const BuildRow, row, rows)
    if (g_str_equal(row->spelling, spelling) &&
        (!row->only || !value || fnmatch(row->only, value, 0) == 0))
      return row;
  return NULL;
}

static bool is_library(const BuildRow *row) {
  return row->role == ROLE_LIBRARY || row->role == ROLE_LACKING;
}

const BuildRow *library_row(const char *name) {
  // -l:libcudart.so
  g_autofree char *stem =
      g_str_has_prefix(name, ":lib") ? g_strndup(name + 4, strcspn(name + 4, ".")) : NULL;
  name = stem ? stem : name;
  const GArray *rows = build_name_rows();
  FOR_EACH (const BuildRow, row, rows)
    if (is_library(row) && fnmatch(row->spelling, name, 0) == 0)
      return row;
  return NULL;
}

const BuildRow *cmake_row(const char *name) {
  const GArray *rows = build_name_rows();
  const BuildRow *by_prefix = NULL;
  FOR_EACH (const BuildRow, row, rows) {
    if (!is_library(row) && fnmatch(row->spelling, name, 0) == 0)
      return row;
    if (row->role == ROLE_PREFIX && g_str_has_prefix(name, row->spelling) &&
        name[strlen(row->spelling)] == '_')
      by_prefix = row;
  }
  return by_prefix;
}
