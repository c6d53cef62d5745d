// A shim includes every header before it defines a name, since ROCm's libraries use the very names,
// such as __shfl, that it gives CUDA's meaning.
#include "base/embedded.h"
#include "base/generated.h"
#include "port/shim_limits.h"
#include "rules/rule.h"
#include "rules/spelling.h"
#include "writers/amd_macros.h"
#include "writers/shim.h"

typedef struct {
  const Table *table;
  const Settings *settings;
  GHashTable *headers;
  GHashTable *blocks; // from a CUDA name to the text that defines it
  bool hides_hip_names;
} Shim;

static char *namespace_block(const Shim *shim, const Row *row) {
  int length = (int)strcspn(row->cuda, ":");
  return g_strdup_printf(
      "#if !defined(%.*s) && defined(__HIP__)\nnamespace %.*s { using %s::%s; }\n", length,
      row->cuda, length, row->cuda, row->kind == KIND_NAMESPACE ? "namespace " : "",
      spell_for_hip(shim->settings, row).hip);
}

// A guard or a version says what is included, so it is defined only where HIP's is.
static char *macro_block(Shim *shim, const Row *row) {
  g_autoptr(GPtrArray) lines =
      amd_macro(shim->table, shim->settings, row, row->cuda, shim->headers);
  g_ptr_array_add(lines, NULL);
  g_autofree char *text = g_strjoinv("\n", (char **)lines->pdata);
  shim->hides_hip_names |= row->kind == KIND_DEVICE;
  if (row->kind == KIND_MACRO && !row_is_conditional(row) && !g_ascii_islower(*row->cuda))
    return g_strdup_printf("#if !defined(%s) && defined(%s)\n%s\n", row->cuda, row->hip, text);
  return g_strdup_printf("#ifndef %s\n%s\n", row->cuda, text);
}

static void add_block(Shim *shim, const Row *row) {
  bool is_scoped = row->kind == KIND_NAMESPACE || strstr(row->cuda, "::");
  add_headers(shim->headers, spell_for_hip(shim->settings, row).needs);
  g_hash_table_insert(shim->blocks, (char *)row->cuda,
                      is_scoped ? namespace_block(shim, row) : macro_block(shim, row));
}

static void add_row(Shim *shim, const Row *row) {
  add_headers(shim->headers, spell_for_hip(shim->settings, row).needs);
  if (row->kind == KIND_HEADER && row_renames(row))
    add_headers(shim->headers, row->hip);
  if (shim_can_define(shim->table, shim->settings, row))
    add_block(shim, row_carrier(shim->table, shim->settings, row));
}

// A machine may lack a library that only some of the files use.
static void append_include(GString *text, const char *header) {
  bool is_device_only = !g_str_has_suffix(header, ".h") || g_str_has_prefix(header, "thrust/") ||
                        strstr(header, "_kernel") || strstr(header, "bf16");
  if (!g_str_has_prefix(header, "hip/hip_runtime"))
    g_string_append_printf(text, "#if %s__has_include(<%s>)\n#include <%s>\n#endif\n",
                           is_device_only ? "defined(__HIP__) && " : "", header, header);
}

static void append_includes(GString *text, GHashTable *headers, GHashTable *parts) {
  g_autoptr(GPtrArray) names = sorted_keys(headers);
  g_string_append(text, "#include <" HIP_RUNTIME_HEADER ">\n");
  FOR_EACH_POINTER (const char, name, names)
    if (!embedded_runtime_part(name))
      append_include(text, name);
    else if (!is_sdk_stand_in(name))
      g_hash_table_add(parts, g_strdup(name));
  g_autoptr(GPtrArray) own = sorted_keys(parts);
  FOR_EACH_POINTER (const char, name, own)
    g_string_append_printf(text, "#include \"%s\"\n", name);
}

char *shim_text(const Table *table, const Settings *settings, GHashTable *rows, GHashTable *parts) {
  g_autoptr(GHashTable) headers = string_set_new();
  g_autoptr(GHashTable) blocks = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  Shim shim = {table, settings, headers, blocks, false};
  FOR_EACH (const Row, row, table_rows(table))
    if (g_hash_table_contains(rows, row))
      add_row(&shim, row);
  FOR_EACH (const Row, row, table_rows(table))
    if (shim.hides_hip_names && row->kind == KIND_HEADER && g_hash_table_contains(rows, row))
      add_headers(headers, row->hip);
  GString *text = g_string_new("// It gives the CUDA names in use their meaning on AMD, and does "
                               "nothing elsewhere.\n#pragma once\n\n#if " ON_AMD "\n\n"
                               "#ifdef __cplusplus\nextern \"C++\" {\n#endif\n");
  append_includes(text, headers, parts);
  g_autoptr(GPtrArray) names = sorted_keys(blocks);
  FOR_EACH_POINTER (const char, name, names)
    g_string_append_printf(text, "\n%s#endif\n", (char *)g_hash_table_lookup(blocks, name));
  g_string_append(text, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
  return g_string_free(text, FALSE);
}
