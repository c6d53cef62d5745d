#include "twins/words.h"

#include "base/embedded.h"
#include "edits/changes.h"
#include "reader/syntax.h"

#include <fnmatch.h>

static const char *last_part(const char *path) {
  return strchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

void reading_start(Reading *reading) {
  reading->strings = g_string_chunk_new(4096);
  reading->hip_headers = g_hash_table_new(g_str_hash, g_str_equal);
  FOR_EACH (const Row, row, table_rows(reading->table))
    if (row->kind == KIND_HEADER && row_renames(row) && !embedded_runtime_part(row->hip))
      g_hash_table_insert(reading->hip_headers, (char *)last_part(row->hip), (char *)row->hip);
}

void reading_clear(Reading *reading) {
  g_strfreev(reading->ignored_includes);
  g_clear_pointer(&reading->hip_headers, g_hash_table_unref);
  g_clear_pointer(&reading->strings, g_string_chunk_free);
}

const char *reading_keep(const Reading *reading, const char *text) {
  return g_string_chunk_insert_const(reading->strings, text);
}

// Before ROCm 5.2, a library's header had no folder: <hipblas.h>. In quotes, "hip/hip_io.h" is
// likely the project's.
bool is_toolkit_include(const Reading *reading, const HeaderName *header) {
  const char *name = header->name;
  const char *known = g_hash_table_lookup(reading->hip_headers, last_part(name));
  const Neutral *neutral = reading->settings->neutral;
  return (known && (g_str_equal(name, known) || (header->angled && name == last_part(name)))) ||
         (header->angled && g_str_has_prefix(name, "hip/hip_")) || embedded_runtime_part(name) ||
         (neutral && neutral_is_header(neutral, name));
}

bool is_ignored_include(const Reading *reading, const HeaderName *header) {
  for (char **glob = reading->ignored_includes; glob && *glob; glob++)
    if (fnmatch(*glob, header->name, 0) == 0)
      return true;
  return false;
}

const char *guard_name(const Source *source) {
  return source->top->opener ? source->top->opener[1].operand->text : NULL;
}

bool is_pragma_once(const Directive *directive) {
  return directive->kind == DIRECTIVE_PRAGMA && token_is(directive->operand, "once");
}

static void add(const Reading *reading, GArray *words, const char *text, Range range) {
  g_array_append_val(words, ((Word){reading_keep(reading, text), range, false}));
}

// The text with the toolkit's names ported, and with the renames, which may be NULL.
static char *port_prose(const Table *table, const Renames *renames, const char *text) {
  GString *ported = g_string_new("");
  for (const char *end; *text; text = end) {
    for (end = text + 1; is_word_byte(*text) && is_word_byte(*end);)
      end++;
    g_autofree char *word = g_strndup(text, end - text);
    const Entry *entry = table_entry(table, word);
    const char *hip = entry && entry->distinctive && entry->name ? entry->name->hip : NULL;
    g_autofree char *plain = hip ? plain_hip_name(entry->name) : rename_word(renames, word);
    g_string_append(ported, plain);
  }
  return g_string_free(ported, FALSE);
}

// `>>` and `> >` close the same templates, and `<< <` opens a launch.
static void add_token(const Reading *reading, GArray *words, const Token *token) {
  Range range = {token->offset, token->end};
  if (token_in(token, "<< >> <<< >>>")) {
    for (const char *each = token->text; *each; each++)
      add(reading, words, *each == '<' ? "<" : ">", range);
  } else if (token->kind == TOKEN_STRING && !reading->exact_strings) {
    g_autofree char *text = port_prose(reading->table, NULL, token->text);
    add(reading, words, text, range);
  } else {
    add(reading, words, token->text, range);
  }
}

// The one blank that has a meaning is that in `#define NAME (`.
static void add_directive(const Reading *reading, GArray *words, const Directive *directive) {
  const HeaderName *header = &directive->header;
  const Token *token = directive->hash;
  if (directive->kind == DIRECTIVE_INCLUDE &&
      (reading->without_includes || (header->name && (is_toolkit_include(reading, header) ||
                                                      is_ignored_include(reading, header)))))
    return;
  for (; token->kind != TOKEN_END && !(header->name && token == directive->operand); token++) {
    if (token == directive->body)
      add(reading, words, " ", (Range){token->offset, token->offset});
    add_token(reading, words, token);
  }
  guint end = token[-1].end;
  if (header->name) {
    end = header->offset + strlen(header->name);
    add(reading, words, header->name, (Range){header->offset, end});
  }
  add(reading, words, DIRECTIVE_END, (Range){end, end});
}

// A definition with a value is more than a guard, and is still compared.
static bool is_rest_of_guard(const Source *source, const Directive *directive) {
  const Branch *guard = source->top;
  return guard->opener &&
         ((directive == guard->opener + 1 && directive->body->kind == TOKEN_END) ||
          (directive->kind == DIRECTIVE_ENDIF && directive->branch == source->branches));
}

static void add_directives(const Reading *reading, GArray *words, const Source *source) {
  FOR_EACH_DIRECTIVE (directive, source)
    if (directive == source->top->opener || is_pragma_once(directive))
      add(reading, words, DIRECTIVE_END "guard", range_of(directive->hash, directive->operand));
    else if (!is_rest_of_guard(source, directive))
      add_directive(reading, words, directive);
}

// How a comment is opened, framed and wrapped is layout.
static void add_comment(const Reading *reading, GArray *words, const Source *source, Range range) {
  for (guint at = range.begin, end; at < range.end; at = end + 1) {
    for (end = at; end < range.end && !strchr(" \t\r\n/*\\", source->text[end]);)
      end++;
    if (end == at)
      continue;
    g_autofree char *word = g_strndup(source->text + at, end - at);
    g_autofree char *ported = port_prose(reading->table, reading->settings->renames, word);
    g_autofree char *text = g_strconcat("//", ported, NULL);
    if (g_strcmp0(word, guard_name(source)) != 0)
      g_array_append_val(words, ((Word){reading_keep(reading, text), {at, end}, true}));
  }
}

static int compare_places(const void *a, const void *b) {
  guint left = ((const Word *)a)->range.begin, right = ((const Word *)b)->range.begin;
  return (left > right) - (left < right);
}

GArray *words_of(const Reading *reading, const Source *source) {
  GArray *words = NEW_ARRAY(Word);
  for (const Token *token = source->tokens + 1; token->kind != TOKEN_END; token++)
    add_token(reading, words, token);
  add_directives(reading, words, source);
  if (!reading->without_comments)
    FOR_EACH (const Range, comment, source->comments)
      add_comment(reading, words, source, *comment);
  g_array_sort(words, compare_places);
  return words;
}

int word_nesting(const Word *word) {
  char first = *word->text;
  return (first == '(' || first == '[' || first == '{') -
         (first == ')' || first == ']' || first == '}');
}

char *plain_hip_name(const Row *row) {
  if (!g_str_has_prefix(row->hip, "cuport") && !g_str_has_prefix(row->hip, "CUPORT"))
    return g_strdup(row->hip);
  bool is_adapter = *row->hip == 'c' && is_identifier(row->hip);
  return is_adapter ? g_strconcat("hip", row->hip + strlen("cuport"), NULL) : g_strdup(row->cuda);
}
