#include "nvcc/macro_flags.h"

// A name whose twin needs a header of the runtime is left: nothing would include that. So is a
// macro such as __CUDACC__, which only the compiler may define.
static void append_ported(GString *text, const char *name, const Table *table) {
  const Entry *entry = table_entry(table, name);
  const Row *row = entry ? entry->name : NULL;
  bool is_plain = row && row_renames(row) && is_identifier(row->hip) && !ROW_GET(row, PRESENTS) &&
                  !ROW_GET(row, COMMON) &&
                  (!ROW_GET(row, NEEDS) || !strstr(ROW_GET(row, NEEDS), "cuport/"));
  g_string_append(text, is_plain ? row->hip : name);
}

char *macro_flag_port(const char *flag, const Table *table) {
  // FindCUDA passes -D__CUDACC__, which would make ROCm's Thrust choose NVIDIA's headers.
  g_autofree char *macro = g_strndup(flag + 2, strcspn(flag + 2, "="));
  const Row *row = table_row(table, macro, KIND_MACRO);
  if (row && ROW_GET(row, COMPILER))
    return NULL;
  GString *text = g_string_new_len(flag, 2);
  bool quoted = false;
  for (const char *at = flag + 2; *at;) {
    size_t length = quoted ? 0 : strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_./");
    g_autofree char *name = g_strndup(at, length);
    append_ported(text, name, table);
    at += length;
    quoted ^= *at == '"';
    if (*at)
      g_string_append_c(text, *at++);
  }
  return g_string_free(text, FALSE);
}
