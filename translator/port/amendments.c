#include "port/amendments.h"

#include "base/words.h"

bool edits_insert(GArray *edits, const Edit *edit) {
  guint index = edits->len;
  while (index > 0 && g_array_index(edits, Edit, index - 1).range.end > edit->range.begin)
    index--;
  if (index < edits->len && g_array_index(edits, Edit, index).range.begin < edit->range.end)
    return false;
  g_array_insert_val(edits, index, *edit);
  return true;
}

static int compare_findings(const void *a, const void *b) {
  guint left = ((const Finding *)a)->range.begin, right = ((const Finding *)b)->range.begin;
  return (left > right) - (left < right);
}

// The port may have included the same part, further down. A second #include does no harm.
static bool add_edits(const Result *amendment, Result *result, const char *runtime_prefix) {
  FOR_EACH (const Edit, each, amendment->edits) {
    g_autoptr(GString) text = g_string_new(each->text);
    g_string_replace(text, RUNTIME_PREFIX_MARK, runtime_prefix, 0);
    Edit edit = *each;
    edit.text = g_string_chunk_insert(result->strings, text->str);
    if (!edits_insert(result->edits, &edit))
      return false;
    result->edit_count++;
  }
  return true;
}

void amendment_apply(const Result *amendment, Result *result, const char *path,
                     const char *runtime_prefix) {
  if (!result->strings)
    result->strings = g_string_chunk_new(256);
  if (!g_bytes_equal(amendment->original, result->original))
    result->error = g_strdup_printf("%s: changed while it was being compiled; run again", path);
  else if (!add_edits(amendment, result, runtime_prefix))
    result->error = g_strdup_printf("%s: a mend and the port edit the same text. This is a fault "
                                    "in cuport; port this file without --mend",
                                    path);
  g_array_append_vals(result->findings, amendment->findings->data, amendment->findings->len);
  g_array_sort(result->findings, compare_findings);
  FOR_EACH_POINTER (const char, part, amendment->parts)
    if (!words_hold(result->parts, part))
      words_add(result->parts, part, NULL);
}
