#include "mend/proposal.h"

#include "rules/dialect/execution_space.h"
#include "rules/shared/marked_lines.h"

Mend *mend_new(void) {
  Mend *mend = g_new(Mend, 1);
  *mend = (Mend){NEW_ARRAY(DraftEdit), NEW_ARRAY(Extent), g_string_new(""),
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                 .strings = g_string_chunk_new(256)};
  return mend;
}

void mend_free(void *data) {
  Mend *mend = data;
  g_array_unref(mend->edits);
  g_array_unref(mend->extents);
  g_string_free(mend->identity, TRUE);
  g_hash_table_unref(mend->targets);
  g_string_chunk_free(mend->strings);
  g_free(mend);
}

static Draft *draft_of(const Proposal *proposal, const Token *token) {
  return drafts_find(proposal->drafts, file_of(token)->source->path);
}

const Token *token_spelt(const Proposal *proposal, const Note *note, const char *text) {
  const Note *end = error_head(proposal->error) + proposal->error->notes->len;
  for (const Note *each = note; each < end; each++) {
    if (is_inclusion(each))
      continue;
    if (each != note && !is_expansion(each))
      break;
    const Token *token = token_at(proposal, each->place);
    if (token && token_is(token, text))
      return token;
  }
  return NULL;
}

const Signature *function_at(const Token *token) {
  if (token && !token->directive)
    FOR_EACH (const Signature, function, signatures_find(file_of(token)))
      if (function->first <= token && token < token_after(function->end))
        return function;
  return NULL;
}

GPtrArray *declarations_of(const Proposal *proposal, const Signature *function) {
  GPtrArray *found = g_ptr_array_new();
  FOR_EACH_POINTER (const Draft, draft, proposal->compilation->read) {
    const File *file = draft_file(proposal->drafts, draft);
    if (file)
      FOR_EACH (Signature, other, signatures_find(file))
        if (other == function || is_same_function(other, function) ||
            is_same_function(function, other))
          g_ptr_array_add(found, other);
  }
  return found;
}

static bool is_left_alone(const File *file, guint offset) {
  g_autoptr(Changes) changes = changes_new(file->source, "");
  close_marked_lines(file->source, changes);
  return changes_is_closed(changes, offset);
}

void answer_for(Proposal *proposal, const Token *first, const Token *last) {
  Extent extent = {draft_of(proposal, first), range_of(first, last)};
  g_array_append_val(proposal->mend->extents, extent);
}

void replace(Proposal *proposal, const Token *token, Range range, const char *text) {
  Mend *mend = proposal->mend;
  Draft *draft = draft_of(proposal, token);
  const File *file = file_of(token);
  const Source *source = file->source;
  proposal->is_barred |= !draft->is_written || is_left_alone(file, token->offset);
  g_autoptr(GString) spelt = g_string_new(text);
  g_string_replace(spelt, "\n", source->newline, 0);
  DraftEdit made = {draft,
                    {.range = range,
                     .text = g_string_chunk_insert(mend->strings, spelt->str),
                     .rule = MEND_RULE,
                     .class = EDIT_ADAPTED,
                     .reason = proposal->reason}};
  g_array_append_val(mend->edits, made);
  g_string_append_printf(mend->identity, "%s:%u:%u:%s\n", draft->path, range.begin, range.end,
                         text);
  const char *end = memchr(source->text + range.end, '\n', source->size - range.end);
  Extent line = {draft,
                 {source_line_start(source, range.begin), end ? end - source->text : source->size}};
  g_array_append_val(mend->extents, line);
}

void insert_before(Proposal *proposal, const Token *token, const char *text) {
  replace(proposal, token, range_at(token->offset), text);
}

void insert_after(Proposal *proposal, const Token *token, const char *text) {
  replace(proposal, token, range_at(token->end), text);
}

static bool is_blank(const Source *source, guint begin, guint end) {
  while (begin < end && g_ascii_isspace(source->text[begin]))
    begin++;
  return begin == end;
}

void insert_lines_before(Proposal *proposal, const Token *token, const char *lines) {
  const Source *source = file_of(token)->source;
  guint start = source_line_start(source, token->offset);
  bool is_first = is_blank(source, start, token->offset);
  g_autofree char *text = g_strconcat(is_first ? "" : "\n", lines, "\n", NULL);
  replace(proposal, token, range_at(is_first ? start : token->offset), text);
}

// Before the line's end, so that they never mix with what another mend puts before the next line.
void insert_lines_after(Proposal *proposal, const Token *token, const char *lines) {
  const Source *source = file_of(token)->source;
  const char *newline = memchr(source->text + token->end, '\n', source->size - token->end);
  guint end = token->directive ? token->directive->end
              : newline        ? newline + 1 - source->text
                               : source->size;
  end -= source->text[end - 1] == '\n';
  end -= source->text[end - 1] == '\r';
  bool is_last = token->directive || is_blank(source, token->end, end);
  g_autofree char *text = g_strconcat("\n", lines, is_last ? "" : "\n", NULL);
  replace(proposal, token, range_at(is_last ? end : token->end), text);
}

void add_specifiers(Proposal *proposal, const Signature *function, const char *condition,
                    const char *specifiers) {
  const Token *place = function->specifiers, *after_linkage = match(place, "extern $string");
  place = after_linkage ? after_linkage : place;
  // Specifiers of its own may stand in a conditional.
  while (place < function->name && place->branch != function->name->branch)
    place++;
  g_autofree char *text = condition ? g_strdup_printf("%s\n%s\n#endif", condition, specifiers)
                                    : g_strconcat(specifiers, " ", NULL);
  (condition ? insert_lines_before : insert_before)(proposal, place, text);
  answer_for(proposal, function->first, token_after(function->end) - 1);
}

void include_part(Proposal *proposal, const Token *token, const char *part) {
  const Source *source = file_of(token)->source;
  const Token *first = source->tokens + 1;
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->hash->offset < first->offset && directive->branch == source->top &&
        (source->top == source->branches || directive > source->top->opener + 1))
      first = directive->hash;
  g_autofree char *line = g_strdup_printf("#include \"" RUNTIME_PREFIX_MARK "%s\"", part);
  proposal->mend->part = part;
  insert_lines_before(proposal, first, line);
}
