#include "reader/clang.h"

#include "reader/clang_unit.h"

#define BUFFER_NAME "/cuport/buffer.cpp"

// An unclosed raw string in a skipped branch runs to the end of the buffer, so making the unit
// costs nothing whatever follows. clang_tokenize then lexes from any offset that it is given.
#define SKIP_THE_REST "#if 0\nR\"cuport~lex~only(\n"

// Ends a comment or a continued line that a text leaves open.
#define SEPARATOR "\n\n/**/\n"

// A text is lexed in pieces whose tokens fit the processor's cache.
enum { PIECE_BYTES = 8 << 10, USUAL_TOKEN_BYTES = 4 };

static CXTranslationUnit parse_files(struct CXUnsavedFile *files, unsigned file_count,
                                     const char *const *flags, size_t flag_count,
                                     unsigned options) {
  static CXIndex index;
  if (!index) {
    // A crash must end the worker, which is replaced, and not leave libclang half alive.
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    index = clang_createIndex(0, 0);
  }
  CXTranslationUnit unit = clang_parseTranslationUnit(index, files->Filename, flags,
                                                      (int)flag_count, files, file_count, options);
  if (!unit)
    g_error("libclang could not start a parse");
  return unit;
}

static CXTranslationUnit first_parse(struct CXUnsavedFile *file, ParseKind kind) {
  const char *const flags[] = {
      "-xc++",
      "-std=gnu++20",
      "--target=x86_64-none", // with no system, which the driver would search for
      "--no-default-config",
      "-nostdinc",
      "-undef",
      "-Wno-everything",
      kind == PARSE_TYPES ? "-Wmissing-field-initializers" : "-w",
      "-ferror-limit=0",
      "--cuda-path=/nonexistent",
      "--rocm-path=/nonexistent",
      "--gcc-toolchain=/nonexistent",
  };
  return parse_files(file, 1, flags, G_N_ELEMENTS(flags),
                     kind == PARSE_TOKENS ? CXTranslationUnit_SingleFileParse
                                          : CXTranslationUnit_KeepGoing);
}

// Parsing a unit again spares clang's driver, which takes as long as a small file.
CXTranslationUnit libclang_parse(const char *text, size_t size, ParseKind kind) {
  static CXTranslationUnit units[PARSE_KIND_COUNT];
  struct CXUnsavedFile file = {BUFFER_NAME, text, size};
  if (!units[kind])
    units[kind] = first_parse(&file, kind);
  else if (clang_reparseTranslationUnit(units[kind], 1, &file, CXReparse_None) != 0)
    g_error("libclang could not start a parse");
  return units[kind];
}

static LexemeKind kind_of(CXToken token) {
  switch (clang_getTokenKind(token)) {
  case CXToken_Comment:
    return LEXEME_COMMENT;
  case CXToken_Literal:
    return LEXEME_LITERAL;
  case CXToken_Punctuation:
    return LEXEME_PUNCTUATOR;
  default:
    return LEXEME_WORD;
  }
}

// A token's position and length are read from CXToken's own fields, since clang_getTokenExtent
// would lex it again. Those are not documented, so one token of each text is checked.
static void check_layout(CXTranslationUnit unit, CXToken token) {
  CXSourceRange extent = clang_getTokenExtent(unit, token);
  if (extent.begin_int_data != token.int_data[1] ||
      extent.end_int_data != token.int_data[1] + token.int_data[2])
    g_error("this libclang lays out its tokens in a way that cuport does not know");
}

// Adds the lexemes that start in the next piece of the text, and returns where they end.
static guint lex_piece(CXTranslationUnit unit, CXFile file, Range text, guint from,
                       GArray *lexemes) {
  guint size = text.end - text.begin, to = MIN(size, from + PIECE_BYTES);
  CXSourceLocation begin = clang_getLocationForOffset(unit, file, text.begin + from);
  CXSourceLocation end = clang_getLocationForOffset(unit, file, text.begin + to);
  CXToken *tokens;
  unsigned count;
  clang_tokenize(unit, clang_getRange(begin, end), &tokens, &count);
  if (count)
    check_layout(unit, tokens[0]);
  guint kept = lexemes->len;
  g_array_set_size(lexemes, kept + count);
  for (guint i = 0; i < count; i++) {
    const CXToken *token = &tokens[i];
    guint start = token->int_data[1] - begin.int_data + from, length = token->int_data[2];
    // Whatever its manual says, the last token can reach past the range, or lie there.
    if (start >= size) {
      to = size;
      break;
    }
    LexemeKind kind = kind_of(*token);
    // An open string is a literal only if a later text happens to close it.
    if (length > size - start && kind == LEXEME_LITERAL)
      kind = LEXEME_PUNCTUATOR;
    g_array_index(lexemes, Lexeme, kept++) = (Lexeme){start, MIN(length, size - start), kind};
    to = MAX(to, start + length);
  }
  clang_disposeTokens(unit, tokens, count);
  g_array_set_size(lexemes, kept);
  return to;
}

static GArray *lex_text(CXTranslationUnit unit, CXFile file, Range text) {
  guint size = text.end - text.begin;
  GArray *lexemes = g_array_sized_new(FALSE, FALSE, sizeof(Lexeme), size / USUAL_TOKEN_BYTES);
  for (guint done = 0; done < size;)
    done = lex_piece(unit, file, text, done, lexemes);
  return lexemes;
}

void libclang_lex(LexRequest *requests, size_t count) {
  if (count == 0)
    return;
  g_autoptr(GString) buffer = g_string_new(SKIP_THE_REST);
  for (size_t i = 0; i < count; i++) {
    g_string_append_len(buffer, requests[i].text, (gssize)requests[i].size);
    g_string_append(buffer, SEPARATOR);
  }
  CXTranslationUnit unit = libclang_parse(buffer->str, buffer->len, PARSE_TOKENS);
  CXFile file = clang_getFile(unit, BUFFER_NAME);
  guint offset = strlen(SKIP_THE_REST);
  for (size_t i = 0; i < count; i++) {
    requests[i].lexemes = lex_text(unit, file, (Range){offset, offset + requests[i].size});
    offset += requests[i].size + strlen(SEPARATOR);
  }
}

typedef struct {
  GHashTable *names;
  GArray *references;
} Search;

// Where the cursor's name is written: in a macro's body, if it came from one. A pasted name is
// written in no file, so it gets the place of the macro's use.
static guint offset_of(CXCursor cursor) {
  CXFile file;
  unsigned offset;
  clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
  if (!file)
    clang_getExpansionLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &offset);
  return offset;
}

// What the cursor names, or a null cursor. A declaration names itself.
static CXCursor target_of(CXCursor cursor) {
  enum CXCursorKind kind = clang_getCursorKind(cursor);
  if (clang_isDeclaration(kind) || kind == CXCursor_MacroDefinition)
    return cursor;
  bool refers = clang_isReference(kind) || kind == CXCursor_DeclRefExpr ||
                kind == CXCursor_MemberRefExpr || kind == CXCursor_MacroExpansion;
  return refers ? clang_getCursorReferenced(cursor) : clang_getNullCursor();
}

static enum CXChildVisitResult visit(CXCursor cursor, G_GNUC_UNUSED CXCursor parent, void *data) {
  const Search *search = data;
  CXCursor target = target_of(cursor);
  if (!clang_isDeclaration(clang_getCursorKind(target)))
    return CXChildVisit_Recurse;
  CXString name = clang_getCursorSpelling(target);
  if (g_hash_table_contains(search->names, clang_getCString(name))) {
    Reference reference = {offset_of(cursor), offset_of(target)};
    g_array_append_val(search->references, reference);
  }
  clang_disposeString(name);
  return CXChildVisit_Recurse;
}

GArray *libclang_references(const char *text, size_t size, GHashTable *names) {
  CXTranslationUnit unit = libclang_parse(text, size, PARSE_REFERENCES);
  Search search = {names, NEW_ARRAY(Reference)};
  clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, &search);
  return search.references;
}

typedef struct {
  CXFile file;
  const char *text;
  size_t size;
  GArray *origins;
} Survey;

// Implicit calls and conversions have cursors too, at tokens that spell something else. And
// recovery takes a call in an include fragment for an invalid declaration.
static void add_origin(const Survey *survey, guint offset, CXCursor target) {
  CXString spelling = clang_getCursorSpelling(target);
  const char *name = clang_getCString(spelling);
  size_t length = strlen(name), end = offset + length;
  if (length && !clang_isInvalidDeclaration(target) && end <= survey->size &&
      memcmp(survey->text + offset, name, length) == 0 &&
      (end == survey->size || !is_word_byte(survey->text[end]))) {
    CXSourceLocation first = clang_getCursorLocation(clang_getCanonicalCursor(target));
    CXFile file;
    clang_getExpansionLocation(first, &file, NULL, NULL, NULL);
    g_array_append_val(survey->origins,
                       ((Origin){offset, !file || clang_Location_isInSystemHeader(first)}));
  }
  clang_disposeString(spelling);
}

static enum CXChildVisitResult survey_cursor(CXCursor cursor, CXCursor parent, void *data) {
  const Survey *survey = data;
  CXFile file;
  guint offset;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
  if (clang_isTranslationUnit(clang_getCursorKind(parent)) &&
      !clang_File_isEqual(file, survey->file))
    return CXChildVisit_Continue;
  clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &offset);
  CXCursor target = target_of(cursor);
  if (clang_Cursor_isNull(target) || !clang_File_isEqual(file, survey->file))
    return CXChildVisit_Recurse;
  if (clang_getCursorKind(target) != CXCursor_OverloadedDeclRef)
    add_origin(survey, offset, target);
  for (unsigned i = 0; i < clang_getNumOverloadedDecls(target); i++)
    add_origin(survey, offset, clang_getOverloadedDecl(target, i));
  return CXChildVisit_Recurse;
}

GArray *libclang_origins(const char *path, const char *text, size_t size, const GPtrArray *flags) {
  // clang's wrapper for CUDA includes this, which CUDA 13 dropped.
  struct CXUnsavedFile files[] = {{path, text, size},
                                  {STAND_IN_FOLDER "/texture_fetch_functions.h", "", 0}};
  CXTranslationUnit unit =
      parse_files(files, G_N_ELEMENTS(files), (const char *const *)flags->pdata, flags->len,
                  CXTranslationUnit_KeepGoing | CXTranslationUnit_DetailedPreprocessingRecord);
  Survey survey = {clang_getFile(unit, path), text, size, NEW_ARRAY(Origin)};
  clang_visitChildren(clang_getTranslationUnitCursor(unit), survey_cursor, &survey);
  clang_disposeTranslationUnit(unit);
  return survey.origins;
}
