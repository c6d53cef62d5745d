// Sources and paths are bytes, so every text travels as a GVariant byte string.
#include "port/result.h"

#define EDIT_TYPE "(uuayayu)"
#define FINDING_TYPE "(uuuayayayuuayu)"
#define RESULT_TYPE "(ayaymaya" EDIT_TYPE "a" FINDING_TYPE "a(uu)a(uu)auaayaayaayui)"

Result *result_new(void) {
  Result *result = g_new0(Result, 1);
  result->edits = NEW_ARRAY(Edit);
  result->findings = NEW_ARRAY(Finding);
  result->names = NEW_ARRAY(NameUse);
  result->rows = NEW_ARRAY(guint);
  result->comments = NEW_ARRAY(Range);
  result->parts = g_ptr_array_new_with_free_func(g_free);
  result->headers = g_ptr_array_new_with_free_func(g_free);
  result->words = g_ptr_array_new_with_free_func(g_free);
  return result;
}

void result_free(Result *result) {
  g_free(result->error);
  g_free(result->digest);
  g_clear_pointer(&result->original, g_bytes_unref);
  g_array_unref(result->edits);
  g_array_unref(result->findings);
  g_array_unref(result->names);
  g_array_unref(result->rows);
  g_array_unref(result->comments);
  g_ptr_array_unref(result->parts);
  g_ptr_array_unref(result->headers);
  g_ptr_array_unref(result->words);
  g_clear_pointer(&result->strings, g_string_chunk_free);
  g_free(result);
}

void result_take_changes(Result *result, Changes *changes) {
  g_array_append_vals(result->edits, changes->edits->data, changes->edits->len);
  g_array_append_vals(result->findings, changes->findings->data, changes->findings->len);
  result->strings = g_steal_pointer(&changes->strings);
  result->edit_count = result->edits->len;
  append_keys(result->parts, changes->parts);
}

static GVariant *pack_edits(const GArray *edits, bool whole) {
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE("a" EDIT_TYPE));
  if (whole)
    FOR_EACH (const Edit, e, edits)
      g_variant_builder_add(&list, "(uu^ay^ayu)", e->range.begin, e->range.end, e->text, e->rule,
                            e->class);
  return g_variant_builder_end(&list);
}

static GVariant *pack_findings(const GArray *findings) {
  GVariantBuilder list;
  g_variant_builder_init(&list, G_VARIANT_TYPE("a" FINDING_TYPE));
  FOR_EACH (const Finding, f, findings)
    g_variant_builder_add(&list, "(uuu^ay^ay^ayuu^ayu)", f->range.begin, f->range.end, f->severity,
                          f->rule, f->message, f->advice, f->line, f->column, f->excerpt,
                          f->excerpt_column);
  return g_variant_builder_end(&list);
}

// For NameUse and Range alike.
static GVariant *pack_pairs(const GArray *pairs, bool whole) {
  return g_variant_new_fixed_array(G_VARIANT_TYPE("(uu)"), pairs->data, whole ? pairs->len : 0,
                                   sizeof(Range));
}

static GVariant *pack_strings(const GPtrArray *strings) {
  return g_variant_new_bytestring_array((const char *const *)strings->pdata, strings->len);
}

GBytes *result_pack(const Result *result, bool whole) {
  GVariant *original = whole && result->original
                           ? g_variant_new_from_bytes(G_VARIANT_TYPE("ay"), result->original, TRUE)
                           : NULL;
  GVariant *fields[] = {
      g_variant_new_bytestring(result->error ? result->error : ""),
      g_variant_new_bytestring(result->digest ? result->digest : ""),
      g_variant_new_maybe(G_VARIANT_TYPE("ay"), original),
      pack_edits(result->edits, whole),
      pack_findings(result->findings),
      pack_pairs(result->names, whole),
      pack_pairs(result->comments, whole),
      g_variant_new_fixed_array(G_VARIANT_TYPE("u"), result->rows->data, result->rows->len,
                                sizeof(guint)),
      pack_strings(result->parts),
      pack_strings(result->headers),
      pack_strings(result->words),
      g_variant_new_uint32(result->edit_count),
      g_variant_new_int32(result->outcome),
  };
  g_autoptr(GVariant) packed =
      g_variant_ref_sink(g_variant_new_tuple(fields, G_N_ELEMENTS(fields)));
  return g_variant_get_data_as_bytes(packed);
}

static void own(Result *result, const char **text) {
  if (!result->strings)
    result->strings = g_string_chunk_new(1024);
  *text = g_string_chunk_insert_const(result->strings, *text);
}

static void unpack_edits(Result *result, GVariantIter *list) {
  for (Edit e; g_variant_iter_next(list, "(uu^&ay^&ayu)", &e.range.begin, &e.range.end, &e.text,
                                   &e.rule, &e.class);) {
    own(result, &e.text);
    own(result, &e.rule);
    g_array_append_val(result->edits, e);
  }
}

static void unpack_findings(Result *result, GVariantIter *list) {
  for (Finding f; g_variant_iter_next(list, "(uuu^&ay^&ay^&ayuu^&ayu)", &f.range.begin,
                                      &f.range.end, &f.severity, &f.rule, &f.message, &f.advice,
                                      &f.line, &f.column, &f.excerpt, &f.excerpt_column);) {
    own(result, &f.rule);
    own(result, &f.message);
    own(result, &f.advice);
    own(result, &f.excerpt);
    g_array_append_val(result->findings, f);
  }
}

static void unpack_pairs(GArray *pairs, GVariant *list) {
  size_t count;
  const void *data = g_variant_get_fixed_array(list, &count, sizeof(Range));
  g_array_append_vals(pairs, data, count);
}

static void unpack_strings(GPtrArray *strings, GVariantIter *list) {
  for (char *text; g_variant_iter_next(list, "^ay", &text);)
    g_ptr_array_add(strings, text);
}

Result *result_unpack(GBytes *packed) {
  Result *result = result_new();
  g_autoptr(GVariant) all =
      g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RESULT_TYPE), packed, TRUE));
  g_autoptr(GVariant) original = NULL, names = NULL, comments = NULL, rows = NULL;
  g_autoptr(GVariantIter) edits = NULL, findings = NULL, parts = NULL, headers = NULL, words = NULL;
  const char *error, *digest;
  g_variant_get(all, "(^&ay^&aym@aya" EDIT_TYPE "a" FINDING_TYPE "@a(uu)@a(uu)@auaayaayaayui)",
                &error, &digest, &original, &edits, &findings, &names, &comments, &rows, &parts,
                &headers, &words, &result->edit_count, &result->outcome);
  result->error = *error ? g_strdup(error) : NULL;
  result->digest = *digest ? g_strdup(digest) : NULL;
  result->original = original ? g_variant_get_data_as_bytes(original) : NULL;
  unpack_pairs(result->names, names);
  unpack_pairs(result->comments, comments);
  size_t count;
  const guint *served = g_variant_get_fixed_array(rows, &count, sizeof(guint));
  g_array_append_vals(result->rows, served, count);
  unpack_edits(result, edits);
  unpack_findings(result, findings);
  unpack_strings(result->parts, parts);
  unpack_strings(result->headers, headers);
  unpack_strings(result->words, words);
  return result;
}
