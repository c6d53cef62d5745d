#include "compiler/compile_errors.h"

#define MESSAGE "^(?:(.+?):(\\d+):\\d+: |[^ :]+: |)(error|fatal error|note): (.*)$"
#define INCLUDER "^In file included from (.+):(\\d+):$"

void compile_error_clear(void *error) {
  CompileError *each = error;
  g_free(each->path);
  g_free(each->message);
  g_free(each->cause);
}

typedef struct {
  GArray *errors;
  GHashTable *own;
  CompileError includer; // the last own line of the latest stack of includes
  CompileError open;     // the error whose notes are being read
  bool is_placed;
  bool by_note; // the latest error is in a library, and a note placed it
} Reader;

static bool place(const Reader *reader, const GMatchInfo *match, CompileError *error) {
  g_autofree char *path = g_match_info_fetch(match, 1), *line = g_match_info_fetch(match, 2);
  g_autofree char *real = *path ? path_real(path) : NULL;
  if (!real || !g_hash_table_contains(reader->own, real))
    return false;
  g_free(error->path);
  error->path = g_steal_pointer(&real);
  error->line = g_ascii_strtoull(line, NULL, 10);
  return true;
}

static char *cause_of(const char *message) {
  g_autoptr(GRegex) details = g_regex_new(
      "('[^']*'(?: \\(aka '[^']*'\\))?)(?:; did you mean.*)?|\\b\\d+\\b", G_REGEX_RAW, 0, NULL);
  return g_regex_replace_literal(details, message, -1, 0, "...", 0, NULL);
}

static void close_error(Reader *reader) {
  CompileError *open = &reader->open;
  bool is_new = open->message != NULL;
  FOR_EACH (const CompileError, each, reader->errors)
    is_new = is_new && !(each->line == open->line && g_str_equal(each->path, open->path) &&
                         g_str_equal(each->message, open->message));
  if (is_new) {
    open->cause = cause_of(open->message);
    g_array_append_val(reader->errors, *open);
  } else {
    compile_error_clear(open);
  }
  *open = (CompileError){0};
}

static void read_message(Reader *reader, const GMatchInfo *match) {
  g_autofree char *kind = g_match_info_fetch(match, 3);
  if (!g_str_equal(kind, "note")) {
    // clang does not repeat the notes of an instantiation for its further errors.
    const CompileError *like = reader->by_note ? &reader->open : &reader->includer;
    CompileError next = {g_strdup(like->path), like->line, g_match_info_fetch(match, 4), NULL};
    close_error(reader);
    reader->open = next;
    reader->is_placed = place(reader, match, &reader->open);
    reader->by_note &= !reader->is_placed;
  } else if (reader->open.message && !reader->is_placed && place(reader, match, &reader->open)) {
    reader->is_placed = reader->by_note = true;
  }
}

void compile_errors_read(GArray *errors, const char *log, GHashTable *own, const char *source) {
  g_autoptr(GRegex) message = g_regex_new(MESSAGE, G_REGEX_RAW, 0, NULL);
  g_autoptr(GRegex) includer = g_regex_new(INCLUDER, G_REGEX_RAW, 0, NULL);
  Reader reader = {errors, own, .includer = {.path = path_real(source), .line = 1}};
  g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
  for (char **line = lines; *line; line++) {
    g_autoptr(GMatchInfo) as_message = NULL, as_includer = NULL;
    if (g_regex_match(includer, *line, 0, &as_includer))
      place(&reader, as_includer, &reader.includer);
    else if (g_regex_match(message, *line, 0, &as_message))
      read_message(&reader, as_message);
  }
  close_error(&reader);
  compile_error_clear(&reader.includer);
}
