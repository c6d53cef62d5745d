// The one door to libclang. It takes bytes and hands on plain structs; libclang itself never
// opens a file.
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
