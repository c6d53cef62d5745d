// The few helpers that every module uses: errors, limits, lists and paths.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { EXIT_DONE = 0, EXIT_LEFT_OVER = 1, EXIT_TROUBLE = 2 } ExitStatus;

// Past one of these a file is refused. docs/porting.md states them.
enum {
  LIMIT_SOURCE_MEGABYTES = 16,
  LIMIT_READ_MEGABYTES = 256,
  LIMIT_NESTING = 1000,
  LIMIT_FILE_SECONDS = 10,
  LIMIT_WAIT_SECONDS = 120,
  LIMIT_FILE_MEGABYTES = 1024,
};

// The bytes of a text from `begin` up to, and not including, `end`.
typedef struct {
  guint begin, end;
} Range;

// Walks a GArray of `Type`, which must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a name
#define FOR_EACH(Type, item, array)                                                                \
  for (Type *item = (Type *)(void *)(array)->data;                                                 \
       item && item < (Type *)(void *)(array)->data + (array)->len; item++)

// Walks a GPtrArray of pointers to `Type`, none of them NULL.
#define FOR_EACH_POINTER(Type, item, array)                                                        \
  for (Type * item, **item##_at = (Type **)(array)->pdata;                                         \
       item##_at && item##_at < (Type **)(array)->pdata + (array)->len && (item = *item##_at);     \
       item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

#define NEW_ARRAY(Type) g_array_new(FALSE, TRUE, sizeof(Type))

// Sets the error and returns false.
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Sets the error to "PATH: cannot ACTION: what errno says" and returns false.
bool fail_errno(GError **error, const char *path, const char *action);

// The same for a GLib call, whose own message may name a temporary file. It frees `cause`.
bool fail_because(GError **error, const char *path, const char *action, GError *cause);

// Prints "cuport: error: MESSAGE" on stderr.
ExitStatus complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// With `?` for control characters: source text must not steer the terminal.
void append_printable(GString *text, const char *line);

// Whether `word` is one of the items of `list`, which are separated by blanks or commas.
bool in_list(const char *word, const char *list);

static inline bool is_word_byte(char c) { return g_ascii_isalnum(c) || c == '_' || c == '$'; }

// Where the text first stands in the bytes, or NULL.
const char *bytes_find(GBytes *bytes, const char *text);

bool is_identifier(const char *text);

// A set of strings, which it owns.
GHashTable *string_set_new(void);

// The keys of a table of strings, in byte order. The table still owns them.
GPtrArray *sorted_keys(GHashTable *table);

// Adds copies of those keys to a list.
void append_keys(GPtrArray *list, GHashTable *set);

int compare_strings(const void *a, const void *b);

// The rest of `path` below `folder` ("" for the folder itself), or NULL if it lies elsewhere.
// Both are canonical.
const char *path_below(const char *path, const char *folder);

// The way from a folder to a path, with ".." as needed. Both are canonical.
char *path_relative(const char *folder, const char *path);

// The way up from a relative path's folder: "../" for "src/a.h".
char *path_to_top(const char *relative);

// The absolute path with links resolved, as far as it exists.
char *path_real(const char *path);
