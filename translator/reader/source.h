// One file as rules see it: its bytes, tokens, directives and conditional branches.
//
// Tokens lie in runs. The first run is all the code, from every branch; then each directive has
// a run of its own. A TOKEN_END stands before and after each run, so `token[1]` and `token[-1]`
// are always safe and never cross into a directive or out of one. A look further, up to
// TOKEN_MARGIN tokens, is safe too, but may reach another run.
#pragma once

#include "reader/clang.h"
#include "tables/table.h"

enum { TOKEN_MARGIN = 8 };

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_OTHER } TokenKind;

typedef struct Directive Directive;
typedef struct Branch Branch;
typedef struct Source Source;

typedef struct Token {
  const char *text;            // without line continuations; "" for TOKEN_END
  const Entry *entry;          // what the tables know of this word, or NULL
  const struct Token *parent;  // the innermost open ( [ or { around it, or NULL
  const struct Token *partner; // a bracket's other half, or NULL
  const Directive *directive;  // NULL in code
  const Branch *branch;
  guint offset, end;
  guint hash; // the spelling_hash of its text
  TokenKind kind;
} Token;

typedef enum {
  DIRECTIVE_OTHER,
  DIRECTIVE_INCLUDE,
  DIRECTIVE_DEFINE,
  DIRECTIVE_UNDEF,
  DIRECTIVE_PRAGMA,
  DIRECTIVE_ERROR,
  DIRECTIVE_IF, // #ifdef and #ifndef too
  DIRECTIVE_ELIF,
  DIRECTIVE_ELSE,
  DIRECTIVE_ENDIF,
} DirectiveKind;

// The name in an #include or a __has_include.
typedef struct {
  const char *name; // NULL when there is none
  guint offset;     // of the name, inside its brackets
  bool angled;
} HeaderName;

struct Directive {
  DirectiveKind kind;
  const Token *hash;      // hash[1] is its keyword
  const Token *operand;   // what follows the keyword: a macro's name, a condition
  const Token *body;      // of a #define
  const Token *enclosing; // the innermost open bracket of the code around it
  const Token *next_code; // the first token of code after it
  const Branch *branch;   // the one it stands in
  const Branch *opens;    // for #if, #elif and #else
  HeaderName header;
  guint end; // past its last line's end
};

// The whole file, or the lines under one #if, #elif or #else.
struct Branch {
  guint index;
  const Branch *parent;
  const Branch *first, *next; // its chain of alternatives
  const Directive *opener;    // NULL for the whole file
  guint begin, end;
  const Source *source;
};

struct Source {
  struct File *file; // the project's, if it has one
  char *path;
  GBytes *bytes;
  const char *text;
  guint size;
  guint start;         // past the byte order mark
  const char *newline; // as the first line ends
  Token *tokens;
  guint token_count;
  GPtrArray *known; // the tokens that have an entry
  Directive *directives;
  guint directive_count;
  Branch *branches; // parents before children; [0] is the whole file
  guint branch_count;
  const Branch *top; // the include guard's branch, or else the whole file
  GArray *comments;  // of Range
  char *spellings;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name
#define FOR_EACH_TOKEN(token, source)                                                              \
  for (const Token *token = (source)->tokens; (token) < (source)->tokens + (source)->token_count;  \
       (token)++)
#define FOR_EACH_DIRECTIVE(directive, source)                                                      \
  for (const Directive *directive = (source)->directives;                                          \
       (directive) < (source)->directives + (source)->directive_count; (directive)++)
#define FOR_EACH_KNOWN(token, source) FOR_EACH_POINTER (const Token, token, (source)->known)
// NOLINTEND(bugprone-macro-parentheses)

// A source with its bytes and, until source_build, no tokens.
Source *source_new(const char *path, GBytes *bytes);

// `lexemes` are those of the text from `start` on. Fails if the nesting is past the limit.
bool source_build(Source *source, const GArray *lexemes, const Table *table, GError **error);

void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

// The name in the quotes or angle brackets that open at `token`. It has `*length` bytes.
bool header_name_at(const Source *source, const Token *token, guint *length);

// Where the line that holds `offset` starts.
guint source_line_start(const Source *source, guint offset);

// The innermost branch around a byte.
const Branch *source_branch_at(const Source *source, guint offset);

bool branch_within(const Branch *inner, const Branch *outer);

// Whether they lie in different branches of one conditional, so that no build has both.
bool are_alternatives(const Branch *a, const Branch *b);
