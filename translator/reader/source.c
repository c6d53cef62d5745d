// Turns libclang's flat list of lexemes into runs of tokens. structure.c then links them.
#include "reader/source.h"

#include "reader/structure.h"

Source *source_new(const char *path, GBytes *bytes) {
  Source *source = g_new0(Source, 1);
  size_t size;
  const char *text = g_bytes_get_data(bytes, &size);
  source->path = g_strdup(path);
  source->bytes = g_bytes_ref(bytes);
  source->text = text ? text : "";
  source->size = size;
  source->start = size >= 3 && memcmp(source->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  const char *newline = memchr(source->text, '\n', size);
  source->newline = newline && newline > text && newline[-1] == '\r' ? "\r\n" : "\n";
  source->comments = NEW_ARRAY(Range);
  source->known = g_ptr_array_new();
  return source;
}

void source_free(Source *source) {
  g_free(source->path);
  g_bytes_unref(source->bytes);
  g_free(source->tokens ? source->tokens - TOKEN_MARGIN : NULL);
  g_ptr_array_unref(source->known);
  g_free(source->directives);
  g_free(source->branches);
  g_array_unref(source->comments);
  g_free(source->spellings);
  g_free(source);
}

static guint line_end_length(const Source *source, guint at) {
  if (at >= source->size || (source->text[at] != '\n' && source->text[at] != '\r'))
    return 0;
  return source->text[at] == '\r' && at + 1 < source->size && source->text[at + 1] == '\n' ? 2 : 1;
}

// The length of the backslash, blanks and line end at `at`, or 0.
static guint continuation_length(const Source *source, guint at) {
  if (source->text[at] != '\\')
    return 0;
  guint end = at + 1;
  while (end < source->size && (source->text[end] == ' ' || source->text[end] == '\t'))
    end++;
  guint line_end = line_end_length(source, end);
  return line_end ? end + line_end - at : 0;
}

// The offset past the first real line end in the space between two lexemes, or 0.
static guint line_break_in(const Source *source, guint at, guint end) {
  for (; at < end; at += MAX(1, continuation_length(source, at)))
    if (line_end_length(source, at))
      return at + line_end_length(source, at);
  return 0;
}

// The lexemes that make one directive, by index.
typedef struct {
  guint first, last, end_offset;
} DirectiveSpan;

static bool is_hash(const Source *source, const Lexeme *lexeme) {
  return lexeme->kind == LEXEME_PUNCTUATOR && lexeme->length == 1 &&
         source->text[source->start + lexeme->offset] == '#';
}

// The offset past the first line end between a lexeme and the next, or 0.
static guint line_break_after(const Source *source, const GArray *lexemes, guint index) {
  const Lexeme *lexeme = &g_array_index(lexemes, Lexeme, index);
  return line_break_in(source, source->start + lexeme->offset + lexeme->length,
                       index + 1 < lexemes->len ? source->start + lexeme[1].offset : source->size);
}

static bool starts_line(const Source *source, const GArray *lexemes, guint index) {
  for (; index > 0 && !line_break_after(source, lexemes, index - 1); index--)
    if (g_array_index(lexemes, Lexeme, index - 1).kind != LEXEME_COMMENT)
      return false;
  return true;
}

static DirectiveSpan directive_span(const Source *source, const GArray *lexemes, guint first) {
  DirectiveSpan span = {first, first, 0};
  for (guint i = first; i < lexemes->len && !span.end_offset; i++) {
    span.last = g_array_index(lexemes, Lexeme, i).kind == LEXEME_COMMENT ? span.last : i;
    span.end_offset = line_break_after(source, lexemes, i);
  }
  span.end_offset = span.end_offset ? span.end_offset : source->size;
  return span;
}

static GArray *find_directives_and_comments(Source *source, const GArray *lexemes) {
  GArray *spans = NEW_ARRAY(DirectiveSpan);
  for (guint i = 0; i < lexemes->len; i++) {
    const Lexeme *lexeme = &g_array_index(lexemes, Lexeme, i);
    guint offset = source->start + lexeme->offset;
    if (lexeme->kind == LEXEME_COMMENT) {
      g_array_append_val(source->comments, ((Range){offset, offset + lexeme->length}));
    } else if (is_hash(source, lexeme) && starts_line(source, lexemes, i)) {
      DirectiveSpan span = directive_span(source, lexemes, i);
      g_array_append_val(spans, span);
    }
  }
  return spans;
}

static TokenKind token_kind(const Lexeme *lexeme, const char *text) {
  if (lexeme->kind != LEXEME_LITERAL)
    return lexeme->kind == LEXEME_WORD ? TOKEN_WORD : TOKEN_OTHER;
  if (g_ascii_isdigit(*text) || *text == '.')
    return TOKEN_NUMBER;
  return text[strcspn(text, "\"'")] == '"' ? TOKEN_STRING : TOKEN_OTHER;
}

typedef struct {
  Source *source;
  const Table *table;
  char *spelling; // where the next one goes
} Builder;

static void add_end(Builder *builder, guint offset) {
  Source *source = builder->source;
  source->tokens[source->token_count++] =
      (Token){.text = "", .offset = offset, .end = offset, .branch = source->branches};
}

static void add_token(Builder *builder, const Lexeme *lexeme, const Directive *directive) {
  Source *source = builder->source;
  if (lexeme->kind == LEXEME_COMMENT)
    return;
  const char *text = source->text;
  char *spelling = builder->spelling;
  guint offset = source->start + lexeme->offset, end = offset + lexeme->length;
  guint length = 0, hash = 0;
  for (guint at = offset; at < end;) {
    guint skip = text[at] == '\\' ? continuation_length(source, at) : 0;
    if (!skip)
      hash = spelling_hash_add(hash, spelling[length++] = text[at++]);
    // libclang counts a continuation before a token as part of it; an edit must not take it along.
    else if ((at += skip) < end && length == 0)
      offset = at;
  }
  spelling[length] = '\0';
  builder->spelling += length + 1;
  TokenKind kind = token_kind(lexeme, spelling);
  Token *token = &source->tokens[source->token_count++];
  *token = (Token){.text = spelling,
                   .entry = kind == TOKEN_WORD ? table_find(builder->table, spelling, length, hash)
                                               : NULL,
                   .directive = directive,
                   .offset = offset,
                   .end = end,
                   .hash = hash,
                   .kind = kind};
  if (token->entry)
    g_ptr_array_add(source->known, token);
}

static void add_code(Builder *builder, const GArray *lexemes, const GArray *spans) {
  Source *source = builder->source;
  guint next = 0;
  add_end(builder, source->start);
  for (guint d = 0; d <= spans->len; d++) {
    const DirectiveSpan *span = d < spans->len ? &g_array_index(spans, DirectiveSpan, d) : NULL;
    for (; next < (span ? span->first : lexemes->len); next++)
      add_token(builder, &g_array_index(lexemes, Lexeme, next), NULL);
    if (span) {
      source->directives[d].next_code = &source->tokens[source->token_count];
      next = span->last + 1;
    }
  }
  add_end(builder, source->size);
}

static void add_directive(Builder *builder, const GArray *lexemes, const DirectiveSpan *span) {
  Source *source = builder->source;
  Directive *directive = &source->directives[source->directive_count++];
  directive->hash = &source->tokens[source->token_count];
  directive->end = span->end_offset;
  for (guint i = span->first; i <= span->last; i++)
    add_token(builder, &g_array_index(lexemes, Lexeme, i), directive);
  add_end(builder, source->tokens[source->token_count - 1].end);
  structure_classify(directive);
  guint length;
  if (directive->kind == DIRECTIVE_INCLUDE && header_name_at(source, directive->operand, &length)) {
    guint offset = directive->operand->offset + 1;
    directive->header = (HeaderName){builder->spelling, offset, source->text[offset - 1] == '<'};
    *(char *)mempcpy(builder->spelling, source->text + offset, length) = '\0';
    builder->spelling += length + 1;
  }
}

bool source_build(Source *source, const GArray *lexemes, const Table *table, GError **error) {
  g_autoptr(GArray) spans = find_directives_and_comments(source, lexemes);
  size_t most = (size_t)lexemes->len + spans->len + 2;
  source->tokens = g_new(Token, TOKEN_MARGIN + most + TOKEN_MARGIN) + TOKEN_MARGIN;
  source->directives = g_new0(Directive, spans->len);
  source->branches = g_new0(Branch, (size_t)spans->len + 1);
  source->spellings = g_malloc(2 * (size_t)source->size + lexemes->len + 1);
  Builder builder = {source, table, source->spellings};
  add_code(&builder, lexemes, spans);
  FOR_EACH (const DirectiveSpan, span, spans)
    add_directive(&builder, lexemes, span);
  for (int i = 0; i < TOKEN_MARGIN; i++) {
    source->tokens[-1 - i] = source->tokens[0];
    source->tokens[source->token_count + i] = source->tokens[source->token_count - 1];
  }
  return structure_link(source, error);
}

// From the bytes, since a name such as <a//b.h> does not lex.
bool header_name_at(const Source *source, const Token *token, guint *length) {
  if (*token->text != '<' && *token->text != '"')
    return false;
  char close = *token->text == '<' ? '>' : '"';
  guint end = token->offset + 1;
  while (end < source->size && source->text[end] != close && !line_end_length(source, end))
    end++;
  *length = end - token->offset - 1;
  return end < source->size && source->text[end] == close;
}

guint source_line_start(const Source *source, guint offset) {
  while (offset > source->start && !line_end_length(source, offset - 1))
    offset--;
  return offset;
}

const Branch *source_branch_at(const Source *source, guint offset) {
  guint low = 0, high = source->branch_count;
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    *(source->branches[middle].begin <= offset ? &low : &high) = middle;
  }
  const Branch *branch = &source->branches[low];
  while (branch->parent && offset >= branch->end)
    branch = branch->parent;
  return branch;
}

bool branch_within(const Branch *inner, const Branch *outer) {
  while (inner && inner != outer)
    inner = inner->parent;
  return inner != NULL;
}

bool are_alternatives(const Branch *a, const Branch *b) {
  for (; a->parent; a = a->parent)
    for (const Branch *other = b; other->parent; other = other->parent)
      if (other->first == a->first)
        return other != a;
  return false;
}
