#include "mend/leftovers.h"

#include "base/words.h"

#define REFUSED_ADVICE                                                                             \
  "Change the line so that clang takes it. If the build passes macros or folders, give them with " \
  "-D, -I or -p."

// Findings are made for a Source, but need only its bytes.
typedef struct {
  Source *source;
  Changes *changes;
  GHashTable *told; // the lines and the messages that have a finding
} Sheet;

static void sheet_free(void *data) {
  Sheet *sheet = data;
  changes_free(sheet->changes);
  source_free(sheet->source);
  g_hash_table_unref(sheet->told);
  g_free(sheet);
}

static char *line_key(const Source *source, guint offset) {
  return g_strdup_printf("%u", source_line_start(source, MAX(offset, source->start)));
}

// Where the port itself has named an error, the compiler's words would only repeat it.
static Sheet *sheet_for(GHashTable *sheets, const Draft *draft) {
  Sheet *sheet = g_hash_table_lookup(sheets, draft);
  if (sheet)
    return sheet;
  sheet = g_new(Sheet, 1);
  sheet->source = source_new(draft->item->path, draft->port->original);
  sheet->changes = changes_new(sheet->source, "");
  sheet->told = string_set_new();
  FOR_EACH (const Finding, finding, draft->port->findings)
    if (finding->severity == SEVERITY_ERROR)
      g_hash_table_add(sheet->told, line_key(sheet->source, finding->range.begin));
  g_hash_table_insert(sheets, (Draft *)draft, sheet);
  return sheet;
}

static Range word_at(const Source *source, guint offset) {
  Range range = range_at(MAX(offset, source->start));
  while (range.end < source->size && is_word_byte(source->text[range.end]))
    range.end++;
  return range;
}

// Whether the port has named an error in the call around that place, as in an `asm` of many lines.
static bool is_in_reported_call(const Drafts *drafts, Place place) {
  const Token *token = place.draft->port->findings->len ? place_token(drafts, place) : NULL;
  if (!token)
    return false;
  Range range = range_of(token, token);
  for (; token->parent && token_is(token->parent, "(") && token->parent->partner;
       token = token->parent)
    range = range_of(statement_start(token->parent), token->parent->partner);
  FOR_EACH (const Finding, finding, place.draft->port->findings)
    if (finding->severity == SEVERITY_ERROR && range.begin <= finding->range.begin &&
        finding->range.begin < range.end)
      return true;
  return false;
}

// One finding for a cause: for a line, for a message in a file, and for the text of a macro.
static bool is_told(GHashTable *sheets, const Drafts *drafts, const Error *error) {
  const Sheet *sheet = sheet_for(sheets, error->place.draft);
  bool told = !g_hash_table_add(sheet->told, line_key(sheet->source, error->place.offset));
  told |= !g_hash_table_add(sheet->told, g_strdup(error_head(error)->text));
  FOR_EACH (const Note, note, error->notes)
    if (note->place.draft && note->place.draft->is_written &&
        (note == error_head(error) || is_expansion(note)))
      told |= is_in_reported_call(drafts, note->place);
  return told;
}

static void report_error(GHashTable *sheets, const Error *error) {
  const Sheet *sheet = sheet_for(sheets, error->place.draft);
  const Note *head = error_head(error);
  Range range = word_at(sheet->source, error->place.offset);
  bool is_here = head->place.draft == error->place.draft || !*head->path;
  g_autofree char *name = g_path_get_basename(head->path);
  g_autofree char *where = is_here ? g_strdup("") : g_strdup_printf(" (in %s)", name);
  if (error_is_missing_header(error))
    report(sheet->changes, range, SEVERITY_ERROR, "missing-header",
           "Install or generate it, and name its folder with -I.",
           "%s%s: a third-party or generated header is missing, so what follows was not judged",
           head->text, where);
  else if (head->place.draft && !head->place.draft->is_written)
    report(sheet->changes, range, SEVERITY_ERROR, "compile-error",
           "Port that header in the same run, as with --follow-includes, so that it can be mended.",
           "%s%s", head->text, where);
  else
    report(sheet->changes, range, SEVERITY_ERROR, "compile-error", REFUSED_ADVICE, "%s%s",
           head->text, where);
}

static void report_verdict(GHashTable *sheets, const Drafts *drafts,
                           const Compilation *compilation) {
  FOR_EACH_POINTER (const Error, error, compilation->errors)
    if (!is_told(sheets, drafts, error))
      report_error(sheets, error);
  if (compilation->failure) {
    const Sheet *sheet = sheet_for(sheets, compilation->draft);
    report(sheet->changes, range_at(sheet->source->start), SEVERITY_ERROR, "not-judged",
           "Compile the port yourself, or leave the file out with --exclude.",
           "the compiler gave no verdict on this file: %s", compilation->failure);
  }
}

// In the draft's order, which has settled what comes first at one place.
static void copy_mends(const Draft *draft, Changes *changes) {
  changes->rule = MEND_RULE;
  FOR_EACH (const Edit, each, draft->edits)
    if (g_str_equal(each->rule, MEND_RULE)) {
      changes->reason = each->reason;
      edit(changes, each->range, each->class, "%s", each->text);
    }
}

Amendments *amendments_from(const Drafts *drafts, const GPtrArray *mends,
                            const GPtrArray *compilations) {
  g_autoptr(GHashTable) sheets = g_hash_table_new_full(NULL, NULL, NULL, sheet_free);
  FOR_EACH_POINTER (const Mend, mend, mends)
    FOR_EACH (const DraftEdit, each, mend->edits) {
      const Sheet *sheet = sheet_for(sheets, each->draft);
      if (mend->part)
        g_hash_table_add(sheet->changes->parts, g_strdup(mend->part));
    }
  FOR_EACH_POINTER (const Compilation, compilation, compilations)
    report_verdict(sheets, drafts, compilation);
  Amendments *amendments = amendments_new();
  FOR_EACH_POINTER (const Draft, draft, drafts->all) {
    const Sheet *sheet = g_hash_table_lookup(sheets, draft);
    if (!sheet)
      continue;
    copy_mends(draft, sheet->changes);
    changes_finish(sheet->changes, NULL);
    Result *amendment = result_new();
    amendment->original = g_bytes_ref(draft->port->original);
    result_take_changes(amendment, sheet->changes);
    g_hash_table_insert(amendments, g_strdup(draft->item->absolute), amendment);
  }
  return amendments;
}
