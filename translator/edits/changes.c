#include "edits/changes.h"

#include "base/embedded.h"

enum { EXCERPT_BEFORE = 120, EXCERPT_AFTER = 120 };

Changes *changes_new(const Source *source, const char *runtime_prefix) {
  Changes *changes = g_new(Changes, 1);
  *changes = (Changes){.source = source,
                       .runtime_prefix = runtime_prefix,
                       .edits = NEW_ARRAY(Edit),
                       .findings = NEW_ARRAY(Finding),
                       .needs = NEW_ARRAY(Need),
                       .parts = string_set_new(),
                       .rows = g_hash_table_new(NULL, NULL),
                       .nesting = g_hash_table_new(NULL, NULL),
                       .strings = g_string_chunk_new(4096)};
  return changes;
}

void changes_free(Changes *changes) {
  g_array_unref(changes->edits);
  g_array_unref(changes->findings);
  g_array_unref(changes->needs);
  g_hash_table_unref(changes->parts);
  g_hash_table_unref(changes->rows);
  g_clear_pointer(&changes->strings, g_string_chunk_free);
  g_hash_table_unref(changes->nesting);
  g_free(changes->closed);
  g_free(changes);
}

void changes_close(Changes *changes, Range range) {
  if (!changes->closed)
    changes->closed = g_malloc0(changes->source->size + 1);
  if (range.begin < range.end)
    memset(changes->closed + range.begin, 1, range.end - range.begin);
}

void changes_reopen(Changes *changes) { g_clear_pointer(&changes->closed, g_free); }

bool changes_is_closed(const Changes *changes, guint offset) {
  return changes->closed && changes->closed[offset];
}

// An insertion at the edge of a closed range is outside it.
static bool may_edit(const Changes *changes, Range range) {
  return !changes_is_closed(changes, range.begin) ||
         (range.begin == range.end &&
          (range.begin == 0 || !changes_is_closed(changes, range.begin - 1)));
}

G_GNUC_PRINTF(2, 0)
static const char *keep(Changes *changes, const char *format, va_list arguments) {
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  return g_string_chunk_insert(changes->strings, text);
}

void edit(Changes *changes, Range range, EditClass class, const char *format, ...) {
  if (!may_edit(changes, range))
    return;
  va_list arguments;
  va_start(arguments, format);
  Edit made = {
      range, keep(changes, format, arguments), changes->rule, class,
      g_string_chunk_insert_const(
          changes->strings, changes->reason && class != EDIT_MECHANICAL ? changes->reason : "")};
  va_end(arguments);
  g_array_append_val(changes->edits, made);
}

static void insert_nested(Changes *changes, guint offset, const char *text, gintptr place) {
  edit(changes, range_at(offset), EDIT_ADAPTED, "%s", text);
  const Edit *made = &g_array_index(changes->edits, Edit, changes->edits->len - 1);
  g_hash_table_insert(changes->nesting, (char *)made->text, GSIZE_TO_POINTER(place));
}

// Around one range, the pair that is made first is the outer.
void surround(Changes *changes, Range range, const char *after, const char *format, ...) {
  if (changes_is_closed(changes, range.begin) || !may_edit(changes, range_at(range.end)))
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *before = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gintptr depth = ((gintptr)(G_MAXINT - (range.end - range.begin)) << 31) + changes->edits->len;
  insert_nested(changes, range.begin, before, depth);
  if (*after)
    insert_nested(changes, range.end, after, -depth);
}

void drop_word(Changes *changes, const Token *word) {
  bool blank = word->end < changes->source->size && changes->source->text[word->end] == ' ';
  edit(changes, (Range){word->offset, word->end + blank}, EDIT_ADAPTED, "%s", "");
}

void report(Changes *changes, Range range, Severity severity, const char *rule, const char *advice,
            const char *format, ...) {
  if (changes_is_closed(changes, range.begin))
    return;
  va_list arguments;
  va_start(arguments, format);
  Finding finding = {.range = range,
                     .severity = severity,
                     .rule = rule,
                     .condition = "",
                     .message = keep(changes, format, arguments),
                     .advice = g_string_chunk_insert_const(changes->strings, advice)};
  va_end(arguments);
  g_array_append_val(changes->findings, finding);
}

void report_only_once(Changes *changes, Range range) {
  if (!changes_is_closed(changes, range.begin))
    g_array_index(changes->findings, Finding, changes->findings->len - 1).once = true;
}

void need(Changes *changes, const Token *token, const char *headers) {
  if (!headers || changes_is_closed(changes, token->offset))
    return;
  for (const char *at = headers; *at; at += *at == ',') {
    g_autofree char *header = g_strndup(at, strcspn(at, ","));
    Need made = {token, g_string_chunk_insert_const(changes->strings, header)};
    g_array_append_val(changes->needs, made);
    at += strlen(header);
  }
}

const char *changes_spell_header(Changes *changes, const char *header, bool angled) {
  bool is_part = embedded_runtime_part(header) != NULL;
  if (is_part)
    g_hash_table_add(changes->parts, g_strdup(header));
  const char *open = angled && !is_part ? "<" : "\"", *close = *open == '<' ? ">" : open;
  g_autofree char *text =
      g_strconcat(open, is_part ? changes->runtime_prefix : "", header, close, NULL);
  return g_string_chunk_insert(changes->strings, text);
}

// For Edit and Finding alike, which both start with a Range. The sort is stable.
static int compare_ranges(const void *a, const void *b) {
  const Range *left = a, *right = b;
  if (left->begin != right->begin)
    return left->begin < right->begin ? -1 : 1;
  return (left->end > left->begin) - (right->end > right->begin);
}

static gintptr place_of(const Edit *edit, GHashTable *nesting) {
  bool is_directive = *edit->text == '#' && g_str_has_suffix(edit->text, "\n");
  return is_directive ? -1 : (gintptr)g_hash_table_lookup(nesting, edit->text);
}

static int compare_edits(const void *a, const void *b, void *nesting) {
  int order = compare_ranges(a, b);
  if (order)
    return order;
  gintptr left = place_of(a, nesting), right = place_of(b, nesting);
  return (left > right) - (left < right);
}

static GString *apply(const char *text, Range range, const GArray *edits) {
  GString *result = g_string_sized_new(range.end - range.begin);
  guint done = range.begin;
  FOR_EACH (const Edit, each, edits)
    if (each->range.begin >= done) {
      g_string_append_len(result, text + done, each->range.begin - done);
      g_string_append(result, each->text);
      done = each->range.end;
    }
  return g_string_append_len(result, text + done, range.end - done);
}

char *changes_render(Changes *changes, Range range) {
  g_autoptr(GArray) inside = NEW_ARRAY(Edit);
  FOR_EACH (const Edit, each, changes->edits)
    if (each->range.begin >= range.begin && each->range.end <= range.end)
      g_array_append_val(inside, *each);
  g_array_sort_with_data(inside, compare_edits, changes->nesting);
  return g_string_free(apply(changes->source->text, range, inside), FALSE);
}

GBytes *edits_apply(GBytes *original, const GArray *edits) {
  size_t size;
  const char *text = g_bytes_get_data(original, &size);
  if (edits->len == 0)
    return g_bytes_ref(original);
  return g_string_free_to_bytes(apply(text, (Range){0, size}, edits));
}

typedef struct {
  guint offset, line, line_start;
} Position;

static void advance(Position *position, const Source *source, guint offset) {
  for (; position->offset < offset; position->offset++)
    if (source->text[position->offset] == '\n') {
      position->line++;
      position->line_start = position->offset + 1;
    }
}

static void locate_findings(Changes *changes) {
  const Source *source = changes->source;
  Position position = {source->start, 1, source->start};
  FOR_EACH (Finding, finding, changes->findings) {
    guint at = finding->range.begin, end = at;
    advance(&position, source, at);
    finding->line = position.line;
    finding->column = at - position.line_start + 1;
    finding->excerpt_column = MIN(finding->column, EXCERPT_BEFORE);
    while (end < MIN(source->size, at + EXCERPT_AFTER) && !strchr("\r\n", source->text[end]))
      end++;
    guint begin = at + 1 - finding->excerpt_column;
    finding->excerpt =
        g_string_chunk_insert_len(changes->strings, source->text + begin, end - begin);
  }
}

bool changes_finish(Changes *changes, GError **error) {
  g_array_sort_with_data(changes->edits, compare_edits, changes->nesting);
  g_array_sort(changes->findings, compare_ranges);
  locate_findings(changes);
  const Edit *previous = NULL;
  FOR_EACH (const Edit, each, changes->edits) {
    if (previous && each->range.begin < previous->range.end) {
      Position position = {0, 1, 0};
      advance(&position, changes->source, each->range.begin);
      return fail(error,
                  "%s:%u: the rules %s and %s edit the same text. This is a fault in cuport; "
                  "a '// cuport: skip' comment on the line gets round it",
                  changes->source->path, position.line, previous->rule, each->rule);
    }
    previous = each;
  }
  return true;
}
