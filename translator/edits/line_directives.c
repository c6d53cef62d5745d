// After each edit that changes the number of lines, the count is set right at the next place where
// a directive may stand. The preprocessor skips that directive along with its branch, so the count
// is set again after each later #elif, #else and #endif of the conditionals around it.
#include "edits/line_directives.h"

typedef struct {
  const Source *source;
  guint8 *covered; // by byte: it goes on a token, a comment, a directive or an edit
  guint8 *marked;  // by byte: the count is set before it
} Places;

static guint count_lines(const char *text, size_t size) {
  guint count = 0;
  for (size_t i = 0; i < size; i++)
    count += text[i] == '\n';
  return count;
}

static void cover(const Places *places, guint begin, guint end) {
  if (begin + 1 < end)
    memset(places->covered + begin + 1, 1, end - begin - 1);
}

static void cover_all(const Places *places, const GArray *edits) {
  const Source *source = places->source;
  FOR_EACH_TOKEN (token, source)
    cover(places, token->offset, token->end);
  FOR_EACH (const Range, comment, source->comments)
    cover(places, comment->begin, comment->end);
  FOR_EACH_DIRECTIVE (directive, source)
    cover(places, directive->hash->offset, directive->end);
  FOR_EACH (const Edit, each, edits)
    cover(places, each->range.begin, each->range.end);
}

static bool starts_line(const Source *source, guint at) {
  if (at == source->start || source->text[at - 1] != '\n')
    return at == source->start;
  guint end = at - 1 - (at >= 2 && source->text[at - 2] == '\r');
  return end == 0 || source->text[end - 1] != '\\';
}

static void mark_from(const Places *places, guint at) {
  const Source *source = places->source;
  while (at < source->size && (places->covered[at] || !starts_line(source, at)))
    at++;
  places->marked[at] = true;
}

// An added #include may end a line where the source had none.
static void mark_after(const Places *places, const Edit *edit) {
  if (g_str_has_suffix(edit->text, "\n") && !places->covered[edit->range.end] &&
      edit->range.begin == edit->range.end)
    places->marked[edit->range.end] = true;
  else
    mark_from(places, edit->range.end);
}

static void mark_ends_of_branches(const Places *places) {
  const Source *source = places->source;
  g_autoptr(GArray) open = NEW_ARRAY(guint); // where each open conditional began
  guint last_mark = 0, seen = 0;
  FOR_EACH_DIRECTIVE (directive, source) {
    for (; seen <= directive->hash->offset; seen++)
      last_mark = places->marked[seen] ? seen : last_mark;
    if (directive->kind == DIRECTIVE_IF)
      g_array_append_val(open, directive->hash->offset);
    if (directive->kind <= DIRECTIVE_IF || open->len == 0)
      continue;
    if (last_mark > g_array_index(open, guint, open->len - 1))
      mark_from(places, directive->end);
    if (directive->kind == DIRECTIVE_ENDIF)
      g_array_set_size(open, open->len - 1);
  }
}

// From there on, the file numbers its lines itself.
static guint first_own_directive(const Source *source) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (g_str_equal(directive->hash[1].text, "line") || directive->hash[1].kind == TOKEN_NUMBER)
      return directive->hash->offset;
  return source->size;
}

static void insert(Result *result, guint index, guint at, const char *text) {
  if (!result->strings)
    result->strings = g_string_chunk_new(256);
  Edit made = {range_at(at), g_string_chunk_insert(result->strings, text), "line_directives",
               EDIT_MECHANICAL, ""};
  g_array_insert_val(result->edits, index, made);
}

// Text that is put at the start of a line belongs to that line.
static bool comes_before(const Edit *edit, guint at) {
  return edit->range.end <= at && (edit->range.begin < at || g_str_has_suffix(edit->text, "\n"));
}

static void insert_marks(Result *result, const Places *places) {
  const Source *source = places->source;
  guint line = 1, index = 0, end = first_own_directive(source);
  for (guint at = 0; at < end; line += source->text[at++] == '\n') {
    if (!places->marked[at])
      continue;
    while (index < result->edits->len &&
           comes_before(&g_array_index(result->edits, Edit, index), at))
      index++;
    g_autofree char *text = g_strdup_printf("#line %u%s", line, source->newline);
    insert(result, index, at, text);
  }
}

void line_directives_add(Result *result, const Source *source, const char *name) {
  if (result->edits->len == 0 && !name)
    return;
  g_autofree guint8 *covered = g_malloc0(source->size + 1), *marked = g_malloc0(source->size + 1);
  Places places = {source, covered, marked};
  cover_all(&places, result->edits);
  FOR_EACH (const Edit, each, result->edits)
    if (count_lines(each->text, strlen(each->text)) !=
        count_lines(source->text + each->range.begin, each->range.end - each->range.begin))
      mark_after(&places, each);
  mark_ends_of_branches(&places);
  insert_marks(result, &places);
  if (name && (source->size < source->start + strlen("#line") ||
               memcmp(source->text + source->start, "#line", strlen("#line")) != 0)) {
    g_autofree char *escaped = g_strescape(name, NULL);
    g_autofree char *text = g_strdup_printf("#line 1 \"%s\"%s", escaped, source->newline);
    insert(result, 0, source->start, text);
  }
}
