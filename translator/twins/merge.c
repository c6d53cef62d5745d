#include "twins/merge.h"

#include "reader/own_words.h"
#include "reader/syntax.h"

typedef struct {
  const Merge *merge;
  const Source *source;
  Changes *changes;
  GHashTable *hip_words;
  bool picks;
} Merger;

// The HIP twin's word for the token, or NULL if it has the same.
static char *twin_word(const Merger *merger, const Token *token) {
  if (!merger->merge->renames || !is_own_word(merger->merge->reading->table, token))
    return NULL;
  g_autofree char *word = rename_word(merger->merge->renames, token->text);
  bool differs = !token_is(token, word) && g_hash_table_contains(merger->hip_words, word);
  return differs ? g_steal_pointer(&word) : NULL;
}

static void pick_word(Merger *merger, const Token *token) {
  g_autofree char *word = twin_word(merger, token);
  if (word)
    edit(merger->changes, range_of(token, token), EDIT_MECHANICAL, "CUPORT_TWIN(%s, %s)",
         token->text, word);
  merger->picks |= word != NULL;
}

static const Token *last_of(const Directive *directive) {
  const Token *last = directive->hash;
  while (last[1].kind != TOKEN_END)
    last++;
  return last;
}

// The text from `first` to the directive's end, as one of the twins has it.
static char *spell_for(const Merger *merger, Side side, const Token *first) {
  GString *text = g_string_new("");
  for (const Token *token = first; token->kind != TOKEN_END; token++) {
    g_autofree char *word = side == NEW ? twin_word(merger, token) : NULL;
    if (token > first)
      g_string_append_len(text, merger->source->text + token[-1].end,
                          token->offset - token[-1].end);
    g_string_append(text, word ? word : token->text);
  }
  return g_string_free(text, FALSE);
}

// Either may be NULL.
static void pick_lines(Merger *merger, Range range, const char *cuda, const char *hip) {
  const char *newline = merger->source->newline;
  g_autofree char *other = cuda && hip ? g_strconcat("#else", newline, cuda, newline, NULL) : NULL;
  edit(merger->changes, range, EDIT_MECHANICAL, "#if%sdef CUPORT_AMD%s%s%s%s#endif%s",
       hip ? "" : "n", newline, hip ? hip : cuda, newline, other ? other : "",
       range.begin == range.end ? newline : "");
  merger->picks = true;
}

static void pick_condition(Merger *merger, const Directive *directive) {
  g_autofree char *cuda = spell_for(merger, OLD, directive->operand);
  g_autofree char *hip = spell_for(merger, NEW, directive->operand);
  const char *keyword = directive->hash[1].text;
  const char *test = g_str_has_suffix(keyword, "ndef")  ? "!defined"
                     : g_str_has_suffix(keyword, "def") ? "defined"
                                                        : "";
  if (g_str_equal(cuda, hip))
    return;
  edit(merger->changes, range_of(directive->hash + 1, last_of(directive)), EDIT_MECHANICAL,
       "%s defined(CUPORT_AMD) ? %s(%s) : %s(%s)", directive->kind == DIRECTIVE_IF ? "if" : "elif",
       test, hip, test, cuda);
  merger->picks = true;
}

// A macro is not expanded in a directive's own words, nor beside # and ##.
static void pick_directive(Merger *merger, const Directive *directive) {
  bool expands = true;
  for (const Token *token = directive->operand; token->kind != TOKEN_END; token++) {
    g_autofree char *word = twin_word(merger, token);
    expands &=
        !word || (is_code(token) && !token_in(token - 1, "# ##") && !token_is(token + 1, "##"));
  }
  g_autofree char *cuda = spell_for(merger, OLD, directive->hash);
  g_autofree char *hip = spell_for(merger, NEW, directive->hash);
  if (!expands)
    pick_lines(merger, range_of(directive->hash, last_of(directive)), cuda, hip);
  for (const Token *token = directive->operand; expands && token->kind != TOKEN_END; token++)
    pick_word(merger, token);
}

static const Directive *include_named(const Source *source, const char *name) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (g_strcmp0(directive->header.name, name) == 0)
      return directive;
  return NULL;
}

static const Directive *twin_include(const Merger *merger, const Directive *include) {
  const Source *hip = merger->merge->files[NEW]->source;
  g_autofree char *renamed = rename_path(merger->merge->renames, include->header.name, false);
  const Directive *twin = include_named(hip, renamed);
  return twin ? twin : include_named(hip, include->header.name);
}

static char *include_line(const Merger *merger, const char *path) {
  g_autofree char *way = path_relative(merger->merge->folder, path);
  return g_strdup_printf("#include \"%s\"", way);
}

// A header that was found beside the twin is not beside the merged file.
static char *spell_include(const Merger *merger, Side side, const Directive *include) {
  const HeaderName *header = &include->header;
  g_autofree char *folder = g_path_get_dirname(merger->merge->files[side]->source->path);
  g_autofree char *beside = g_canonicalize_filename(header->name, folder);
  if (!header->angled && *header->name != '/' && g_file_test(beside, G_FILE_TEST_IS_REGULAR))
    return include_line(merger, beside);
  return g_strdup_printf(header->angled ? "#include <%s>" : "#include \"%s\"", header->name);
}

static void pick_include(Merger *merger, const Directive *include) {
  const Merge *merge = merger->merge;
  const HeaderName *header = &include->header;
  Range range = {include->hash->offset, header->offset + strlen(header->name) + 1};
  const char *path = merge->files[OLD]->own_includes[include - merger->source->directives];
  const char *merged = path ? g_hash_table_lookup(merge->merged, path) : NULL;
  const Directive *twin = twin_include(merger, include);
  if (is_toolkit_include(merge->reading, header) ||
      (!twin && !is_ignored_include(merge->reading, header)))
    return;
  g_autofree char *cuda =
      merged ? include_line(merger, merged) : spell_include(merger, OLD, include);
  g_autofree char *hip = twin ? spell_include(merger, NEW, twin) : NULL;
  if (twin && (merged || g_str_equal(cuda, hip)))
    edit(merger->changes, range, EDIT_MECHANICAL, "%s", cuda);
  else
    pick_lines(merger, range, cuda, hip);
}

// Unmerged files still include the twins, so the merged header honours and sets both guards.
static void join_guards(const Merger *merger, const Directive *test) {
  const Directive *twin = merger->merge->files[NEW]->source->top->opener;
  const char *cuda = guard_name(merger->source), *hip = twin ? twin[1].operand->text : cuda;
  if (g_str_equal(cuda, hip))
    return;
  edit(merger->changes, range_of(test->hash + 1, last_of(test)), EDIT_MECHANICAL,
       "if !defined(%s) && !defined(%s)", cuda, hip);
  edit(merger->changes, range_at(test[1].end), EDIT_MECHANICAL, "#define %s%s", hip,
       merger->source->newline);
}

// Below the opening comment and the guard.
static guint top_of(const Source *source) {
  const Directive *first = source->directives;
  const Token *code = source->tokens + 1;
  if (source->top->opener)
    return source->top->opener[1].end;
  if (source->directive_count == 0 || first->next_code != code)
    return code->offset;
  return is_pragma_once(first) ? first->end : first->hash->offset;
}

static bool has_twin_in_cuda(const Merger *merger, const Directive *hip_include) {
  FOR_EACH_DIRECTIVE (directive, merger->source)
    if (directive->header.name && twin_include(merger, directive) == hip_include)
      return true;
  return false;
}

static void add_top_includes(Merger *merger) {
  const Source *hip = merger->merge->files[NEW]->source;
  Range top = range_at(top_of(merger->source));
  guint first = merger->changes->edits->len;
  FOR_EACH_DIRECTIVE (directive, hip)
    if (directive->header.name && is_ignored_include(merger->merge->reading, &directive->header) &&
        !has_twin_in_cuda(merger, directive)) {
      g_autofree char *line = spell_include(merger, NEW, directive);
      pick_lines(merger, top, NULL, line);
    }
  if (!merger->picks)
    return;
  g_autofree char *line = g_strconcat("#include \"", merger->merge->runtime, TWINS_PART "\"",
                                      merger->source->newline, NULL);
  Edit part = {top, g_string_chunk_insert(merger->changes->strings, line), "merge", EDIT_MECHANICAL,
               ""};
  g_array_insert_val(merger->changes->edits, first, part);
}

// The port counts on an own header to bring the neutral one, but a header that is not merged
// includes its vendor's. So the neutral header goes before the first own one that is always read.
static void add_neutral_header(const Merger *merger) {
  const Merge *merge = merger->merge;
  const Source *source = merger->source;
  const Neutral *neutral = merge->reading->settings->neutral;
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive->header.name && directive->branch == source->top &&
        neutral_is_header(neutral, directive->header.name))
      return;
  g_autofree char *name = neutral->on_include_path
                              ? g_path_get_basename(neutral->header)
                              : g_strconcat(merge->runtime, neutral->header, NULL);
  FOR_EACH_DIRECTIVE (directive, source) {
    if (!merge->files[OLD]->own_includes[directive - source->directives] ||
        is_toolkit_include(merge->reading, &directive->header))
      continue;
    edit(merger->changes, range_at(directive->hash->offset), EDIT_MECHANICAL, "#include \"%s\"%s",
         name, source->newline);
    if (directive->branch == source->top)
      return;
  }
}

GBytes *merge_twins(const Merge *merge, bool *picks, GError **error) {
  const Source *source = merge->files[OLD]->source;
  const Directive *guard = source->top->opener;
  g_autoptr(Changes) changes = changes_new(source, "");
  g_autoptr(GHashTable) hip_words = g_hash_table_new(g_str_hash, g_str_equal);
  Merger merger = {merge, source, changes, hip_words, false};
  changes->rule = "merge";
  FOR_EACH_TOKEN (token, merge->files[NEW]->source)
    g_hash_table_add(hip_words, (char *)token->text);
  for (const Token *token = source->tokens + 1; token->kind != TOKEN_END; token++)
    pick_word(&merger, token);
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive == guard)
      join_guards(&merger, directive++);
    else if (directive->header.name)
      pick_include(&merger, directive);
    else if (directive->opens)
      pick_condition(&merger, directive);
    else
      pick_directive(&merger, directive);
  add_top_includes(&merger);
  if (merge->has_neutral_names)
    add_neutral_header(&merger);
  *picks = merger.picks;
  return changes_finish(changes, error) ? edits_apply(source->bytes, changes->edits) : NULL;
}
