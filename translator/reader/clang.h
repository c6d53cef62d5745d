// The one door to libclang. It takes bytes and hands on plain structs. Only for
// libclang_origins does libclang itself open files.
#pragma once

#include "base/common.h"

typedef enum { LEXEME_WORD, LEXEME_LITERAL, LEXEME_PUNCTUATOR, LEXEME_COMMENT } LexemeKind;

typedef struct {
  guint offset, length;
  LexemeKind kind;
} Lexeme;

typedef struct {
  const char *text;
  size_t size;
  GArray *lexemes; // the result, which the caller frees
} LexRequest;

// Lexes each text as if alone, every #if branch and macro body included. One call for many
// texts is much cheaper than many calls.
void libclang_lex(LexRequest *requests, size_t count);

// A name in parsed text, and where its declaration is. A declaration refers to itself.
typedef struct {
  guint offset, declaration;
} Reference;

// Parses the text as C++, through errors. It may crash or hang, so only a worker may call it.
// The result holds the references whose name is in `names`.
GArray *libclang_references(const char *text, size_t size, GHashTable *names);

// A name in a file, and whether it was first declared in a system header or by the compiler.
typedef struct {
  guint offset;
  bool is_system;
} Origin;

// It supplies what clang looks for and a toolkit lacks, so the flags should search it last.
#define STAND_IN_FOLDER "/cuport/include"

// Parses the text as the file at `path`, with its real headers. A name that may mean several
// things is in the result once for each.
GArray *libclang_origins(const char *path, const char *text, size_t size, const GPtrArray *flags);
