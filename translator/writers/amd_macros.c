#include "writers/amd_macros.h"

#include "rules/spelling.h"

enum { MOST_ARGUMENTS = 32 }; // as cuport/forms.h counts

void add_headers(GHashTable *set, const char *headers) {
  g_auto(GStrv) names = g_strsplit(headers ? headers : "", ",", -1);
  for (char **name = names; *name; name++)
    g_hash_table_add(set, g_strdup(*name));
}

static const Row *forms_of(const Table *table, const Row *row) {
  return row->kind < KIND_FIELD ? table_entry(table, row->cuda)->name : NULL;
}

// Of rows that hold in different files, an adapter serves them all: it takes what CUDA takes.
static const Row *usual_form(const Table *table, const Settings *settings, const Row *row) {
  const Row *usual = NULL;
  for (const Row *form = forms_of(table, row); form; form = form->next) {
    const char *hip = spell_for_hip(settings, form).hip;
    if (!hip || ROW_GET(form, ARGS))
      continue;
    if (is_runtime_name(hip))
      return form;
    if (!usual || !row_is_conditional(form))
      usual = form;
  }
  return usual ? usual : forms_of(table, row) ? NULL : row;
}

static const Row *form_for_count(const Row *forms, int count) {
  while (forms && !(ROW_GET(forms, ARGS) && forms->hip && row_takes(forms, count)))
    forms = forms->next;
  return forms;
}

static char *definition(const Row *row, const char *name, const char *callee, bool by_count,
                        bool casts) {
  g_autoptr(GString) leading = g_string_new("");
  guint kernel =
      casts && ROW_GET(row, KERNEL) ? g_ascii_strtoull(ROW_GET(row, KERNEL), NULL, 10) : 0;
  for (guint i = 1; i < MIN(kernel, MOST_ARGUMENTS); i++)
    g_string_append_printf(leading, "a%u, ", i);
  // The standard library has variables called __any, which only a call may not touch.
  bool only_calls = casts && row->kind == KIND_DEVICE && strstr(callee, "::");
  if (!by_count && !kernel && !only_calls)
    return g_strdup_printf("#define %s %s", name, callee);
  g_autofree char *picked = by_count
                                ? g_strdup_printf("CUPORT_BY_COUNT(%s_ARGS_, %s, %s__VA_ARGS__)",
                                                  name, callee, leading->str)
                                : g_strdup(callee);
  return g_strdup_printf("#define %s(%s...) %s(%s%s__VA_ARGS__)", name, leading->str, picked,
                         leading->str, kernel ? "(const void *)" : "");
}

GPtrArray *amd_macro(const Table *table, const Settings *settings, const Row *row, const char *name,
                     GHashTable *needs) {
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  const Row *usual = usual_form(table, settings, row);
  const char *callee = usual ? spell_for_hip(settings, usual).hip : row->cuda;
  for (int count = 1; count <= MOST_ARGUMENTS; count++) {
    const Row *form = form_for_count(forms_of(table, row), count);
    Spelling spelling = form ? spell_for_hip(settings, form) : (Spelling){0};
    if (!form || g_str_equal(spelling.hip, callee))
      continue;
    g_ptr_array_add(lines, g_strdup_printf("#define %s_ARGS_%d , %s", name, count, spelling.hip));
    add_headers(needs, spelling.needs);
    add_headers(needs, "cuport/forms.h");
  }
  if (usual && (usual != row || lines->len))
    add_headers(needs, spell_for_hip(settings, usual).needs);
  g_ptr_array_add(lines, definition(row, name, callee, lines->len > 0, settings->shim));
  return lines;
}
